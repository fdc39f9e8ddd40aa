"""Claude Code: CLAUDE.md files and rules from the root of the file system down, with each import a block of its own."""

from __future__ import annotations

from agentreads.agents.claude import call, context, imports, skill_file, skills, subagents
from agentreads.agents.claude.globs import Denial, is_denied
from agentreads.agents.claude.plugins import MANIFEST, MARKETPLACE, OWN_FOLDER
from agentreads.agents.claude.plugins.enabled import enabled_plugins, why_not_loaded
from agentreads.agents.claude.prompt import prompt
from agentreads.agents.claude.reader import MAX_DEPTH
from agentreads.agents.claude.settings import LOCAL_FILE, PROJECT_FILE, home_folder, read_settings
from agentreads.files.snapshot import Snapshot
from agentreads.loading.deferred import deferred
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Importing, Plugins, Skills
from agentreads.model.file_pattern import FilePattern, Format, Role, RuleKey
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import HIDE_KEY, TOOLS_KEY

RULE_KEYS = (RuleKey("paths", "The rule loads once a matching file is read. Without it, always.", holds_globs=True),)

_INSTALLED = "agentreads.agents.claude.plugins.installed"


def load(fs: Snapshot, launch: Launch) -> Load:
    settings = read_settings(fs, launch)
    allowed = _without_denied_reads(fs, launch, settings.denied) if settings.denied else launch
    folded = context.context_files(fs, allowed, settings)
    plugins = enabled_plugins(fs, launch, settings)
    return Load(
        launch,
        folded.unfolded(),
        skills.discover(fs, allowed, settings, plugins),
        settings.issues + why_not_loaded(fs, launch, settings, plugins),
        plugins=plugins,
        subagents=subagents.discover(fs, launch, settings, plugins),
        folded=folded,
    )


def _without_denied_reads(fs: Snapshot, launch: Launch, denied: tuple[Denial, ...]) -> Launch:
    cwd, home = launch.cwd, launch.host.home
    touches = [touch for touch in launch.touches if not (touch.file and is_denied(fs, denied, touch.file, cwd, home))]
    return launch._replace(touches=tuple(touches))


AGENT = Agent(
    name="claude",
    title="Claude Code",
    version="2.1.358",
    traces=(".claude/", ".claude-plugin/", "CLAUDE.md"),
    variables=("CLAUDE_CONFIG_DIR", skills.BUDGET_VARIABLE),
    home_folder=home_folder,
    files=(
        *file_pattern.context("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/AGENTS.md"),
        FilePattern(Role.RULE, ".claude/rules/**/*.md", near_misses=(".claude/rules/**/*.mdc",), keys=RULE_KEYS),
        FilePattern(Role.COMMAND, ".claude/commands/**/*.md"),
        FilePattern(Role.SUBAGENT, f"{subagents.FOLDER}/**/*.md", near_misses=subagents.NEAR_MISSES),
        *file_pattern.settings(Format.JSON, PROJECT_FILE, LOCAL_FILE),
        *(FilePattern(Role.MANIFEST, path, Format.JSON) for path in (MANIFEST, MARKETPLACE)),
    ),
    load=load,
    read_alone=context.read_alone,
    prompt=prompt,
    loads_on_touch=True,
    plugins=Plugins(
        OWN_FOLDER, deferred(_INSTALLED, "installed"), deferred(_INSTALLED, "offered"), registers_skills=True
    ),
    importing=Importing(imports.scan, MAX_DEPTH, pastes=False, code_rule="it reads the file as CommonMark"),
    subagents=subagents.SUBAGENTS,
    skills=Skills(
        roots=skills.PROJECT_ROOTS,
        reach="exactly one folder below a root",
        read=skill_file.read,
        names_are_unique=True,
        entry=skills.entry,
        invoke=call.invoke,
        templating=call.TEMPLATING,
        fields={
            "name": "Only an alias: the folder gives the skill its name.",
            "description": "Listed for the model, up to 1,536 characters. Without it, the body's first line.",
            "when_to_use": "Added to the description in the listing.",
            HIDE_KEY: "`true`, `yes`, `on` or `1` keeps the skill out of the listing; `/NAME` still runs it.",
            TOOLS_KEY: "Tools that the skill may use without asking.",
            "paths": "The skill is listed only once a matching file has been touched.",
            "user-invocable": "`false` hides it from the `/` menu. The model still sees it.",
            "argument-hint": "Shown in the `/` menu as a hint at the arguments.",
            "arguments": "Names for the positional arguments.",
            "model": "The model to use while the skill runs.",
            "effort": "The effort level while the skill runs.",
            "context": "`fork` runs the skill in a subagent.",
            "agent": "The kind of subagent, with `context: fork`.",
            "hooks": "Hooks that are active while the skill runs.",
            "shell": "The shell for the body's inline commands.",
        },
        arguments="Filled with the caller's arguments. Without it, they follow the body as `ARGUMENTS: ...`.",
    ),
)
