"""The command, with a made-up agent. The first line of each of its rules is the start of the paths that it is for.

With none, the rule is manual. One for `hidden` is not listed.
"""

from agentreads import agents
from agentreads.agents.claude.issues import scope_issues
from agentreads.files.paths import child
from agentreads.loading.candidates import read_verbatim
from agentreads.loading.settings import SettingsFile
from agentreads.model.activation import Activation, Glob, GlobDialect, Scope, Trigger
from agentreads.model.agent import Agent
from agentreads.model.document import verbatim
from agentreads.model.file_pattern import FilePattern, Format, Role
from agentreads.model.load import ContextFile, FileOutcome, ListedRule, Load
from agentreads.syntax.data import read_jsonc
from agentreads.text.spans import first_line

PREFIXES = GlobDialect("prefixes", lambda fs, globs, path: path.startswith(globs))


def load(fs, launch):
    folder, files, listed = child(launch.cwd, ".tool/rules"), [], []
    for name in [name for name in fs.names(folder) if name.endswith(".rule.md")]:
        source = fs.source(path := child(folder, name))
        glob = Glob(source.text.partition("\n")[0], first_line(source.text))
        scope = Scope(path, (glob,), PREFIXES, (launch.cwd,))
        fires = any(touch.file and scope.matches(fs, touch.file) for touch in launch.touches)
        file = ContextFile(path, path, FileOutcome.LOADED if fires else FileOutcome.ON_DEMAND, verbatim(path, source))
        activation = Activation(Trigger.GLOBS, scope) if glob.text else Activation(Trigger.MANUAL)
        files.append(file._replace(is_on_touch=fires, activation=activation, issues=scope_issues(source)))
        if glob.text and not glob.text.startswith("hidden"):
            listed.append(ListedRule(name, glob.text, "", path, f"{name}: {glob.text}\n"))
    settings = SettingsFile(fs, child(launch.cwd, "tool.jsonc"), read_jsonc, "It does not start.")
    settings.get(("names",), "a list of strings")
    return Load(launch, tuple(files), issues=tuple(settings.issues), scoped=tuple(listed))


AGENT = Agent(
    name="tool",
    title="Tool",
    version="1",
    traces=(".tool/",),
    variables=(),
    home_folder=lambda host: None,
    files=(
        FilePattern(Role.CONTEXT, ".tool/guide.md", near_misses=("guide.md",)),
        FilePattern(Role.RULE, ".tool/rules/**/*.rule.md", near_misses=(".tool/rules/**/*.md", ".tool/*.rule.md")),
        FilePattern(Role.SETTINGS, "tool.jsonc", Format.JSONC),
    ),
    load=load,
    read_alone=read_verbatim,
    prompt=lambda load: (),
    loads_on_touch=True,
    needs_use=True,
    was_run=False,
)

if __name__ == "__main__":
    agents.AGENTS += (AGENT,)
    agents.BY_NAME[AGENT.name] = AGENT
    from agentreads.cli.main import run  # It must find the agent among the others.

    run()
