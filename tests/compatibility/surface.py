"""What a release offers, found by running it. Each area gives lines of text that the next release must give too."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import yaml

from tests.compatibility.facts import promises, shape
from tests.support.client import Client, ResponseError, uri
from tests.support.command import TIMEOUT
from tests.support.git import committed
from tests.support.trees import REPOSITORY, skill, write

SKILL = ".agents/skills/ship/SKILL.md"
PROJECT = {
    "AGENTS.md": "Read @a.md.\n\n@docs/gone.md\n\n@b.md\n",
    "a.md": "A.\n",
    "b.md": "@AGENTS.md\n",
    "api/AGENTS.md": "Text.\n",
    "web/agents.md": "Text.\n",
    "CLAUDE.md": "@a.md\n",
    SKILL: skill("ship"),
}
TWO_ERRORS = {"AGENTS.md": "Read @a.md.\n\n@docs/gone.md\n", "a.md": "A.\n"}
ONE_WARNING = {"AGENTS.md": "@b.md\n", "b.md": "@AGENTS.md\n"}
RADIAN = 'agents = ["radian"]\n'

# The files, and the arguments.
RUNS = [
    ({}, ""),
    ({}, "--version"),
    ({}, "nonsense"),
    ({}, "check"),
    ({}, "check --nonsense"),
    ({}, "check nowhere"),
    ({}, "check --agent nobody"),
    ({}, "check --home nowhere"),
    ({}, "show nowhere"),
    ({}, "explain import-missing"),
    ({}, "explain nonsense"),
    (TWO_ERRORS, "check"),
    (TWO_ERRORS, "check a.md --agent radian --agent codex --hints --home ."),
    (TWO_ERRORS, "check --agent radian --diff"),
    (TWO_ERRORS, "check --agent radian --diff --unsafe-fixes"),
    (TWO_ERRORS, "check --agent radian --stdin-filename AGENTS.md"),
    (TWO_ERRORS, "check --agent radian --fix"),
    (TWO_ERRORS, "show . --untrusted --touch a.md --home . --format prompt"),
    (ONE_WARNING, "check --agent radian"),
    (ONE_WARNING, "check --agent radian --strict"),
    ({"agentreads.toml": 'agents = ["radain"]'}, "check"),
    ({"agentreads.toml": '[rules]\nimport-mising = "off"'}, "check"),
    ({"agentreads.toml": "token-budget = 8k"}, "show"),
]

# Each is laid over `TWO_ERRORS` and a settings file that names Radian.
SETTINGS = {
    "none": {},
    "agents": {"agentreads.toml": 'agents = ["cast"]'},
    "exclude": {"agentreads.toml": RADIAN + 'exclude = ["AGENTS.md"]'},
    "launch-folders": {"agentreads.toml": RADIAN + 'launch-folders = ["web"]', "web/": ""},
    "token-budget": {"agentreads.toml": RADIAN + "token-budget = 1"},
    "ignore": {"agentreads.toml": RADIAN + '[ignore]\n"*.md" = ["import-missing"]'},
    **{
        f"rules {level}": {"agentreads.toml": RADIAN + f'[rules]\nimport-missing = "{level}"'}
        for level in ("warning", "info", "hint", "off")
    },
    "hidden file": {"agentreads.toml": None, ".agentreads.toml": 'agents = ["cast"]'},
    "pyproject": {"agentreads.toml": None, "pyproject.toml": '[tool.agentreads]\nagents = ["cast"]'},
    "first file counts": {".agentreads.toml": 'agents = ["cast"]'},
    "comment above": {"AGENTS.md": "<!-- agentreads-ignore import-missing -->\n@docs/gone.md\n\n@docs/lost.md\n"},
    "comment beside": {"AGENTS.md": "@docs/gone.md <!-- agentreads-ignore import-missing: why -->\n\n@docs/lost.md\n"},
    "comment with no code": {"AGENTS.md": "<!-- agentreads-ignore -->\nRead @a.md. @docs/gone.md\n"},
    "comment for the file": {
        "AGENTS.md": TWO_ERRORS["AGENTS.md"] + "\n<!-- agentreads-ignore-file import-missing, import-punctuation -->\n"
    },
    "frontmatter": {SKILL: "---\nname: Ship It\ndescription: Ship.\n---\n"},
    "comment in frontmatter": {
        SKILL: "---\n# agentreads-ignore skill-name-invalid\nname: Ship It\ndescription: Ship.\n---\n"
    },
}
# Only these are compared, so that a new rule is no break.
WATCHED = ("import-missing", "import-punctuation", "import-unsupported", "launch-over-budget", "skill-name-invalid")


class Release(NamedTuple):
    command: tuple[str, ...]
    checkout: Path

    def run(self, arguments, cwd):
        command = [*self.command, *arguments.split()]
        return subprocess.run(command, cwd=cwd, input="Text.\n", capture_output=True, encoding="utf-8", timeout=TIMEOUT)

    def read(self, name):
        return (self.checkout / name).read_text("utf-8")

    def server(self, root, **options):
        return Client(root, command=(*self.command, "serve", "--stdio"), **options)


def flags(release, folder):
    for command in re.findall(r"(?m)^    (\w+) ", release.run("--help", folder).stdout):
        text = release.run(f"{command} --help", folder).stdout
        yield command
        for flag, value in re.findall(r"(?m)^  (--[\w-]+)(?: (\S+))?", text):
            yield f"{command} {flag} takes {'a' if value else 'no'} value"
            yield from (f"{command} {flag} {each}" for each in re.findall(r"\w+", value) if value.startswith("{"))


def exit_codes(release, folder):
    for number, (files, arguments) in enumerate(RUNS):
        root = write(folder / str(number), REPOSITORY | files)
        status = release.run(arguments, root).returncode
        after = {name: (root / name).read_text("utf-8") for name in files}
        yield f"`{arguments}` exits with {status} and leaves {after}"


def diff_exit_codes(release, folder):
    root = write(committed(folder, PROJECT), {"AGENTS.md": "Less.\n"})
    for arguments in ("diff HEAD", "diff HEAD --format markdown --agent radian", "diff nowhere", "diff"):
        yield f"`{arguments}` exits with {release.run(arguments, root).returncode}"


def outputs(release, folder):
    """The JSON of each command that has a schema."""
    root = write(committed(folder, PROJECT), {"api/AGENTS.md": "More.\n" * 12_000, SKILL: skill("ship", "Other.")})
    write(root, {".radian/": "", ".codex/": ""})
    commands = {"check": "check", "show": "show", "diff": "diff HEAD"}
    return {name: json.loads(release.run(f"{words} --format json", root).stdout) for name, words in commands.items()}


def json_output(release, folder):
    found = outputs(release, folder)
    for name, output in found.items():
        yield f"{name}.schema equals {output['schema']}"
        yield from shape(output, name)
    for load in found["show"]["loads"]:
        yield f"show gives {load['agent']} {[Path(block['path']).name for block in load['blocks']]}"
    for agent in found["diff"]["agents"]:
        yield from (f"diff gives {agent['agent']} {each['change']} {each['kind']}" for each in agent["changes"])
    yield from shape(json.loads(release.run("check --format sarif", folder).stdout), "sarif")
    annotations = release.run("check --format github --agent radian AGENTS.md", folder).stdout
    yield from (f"github gives {head}" for head in re.findall(r"(?m)^::error .*?(?=::)", annotations))


def schemas(release, folder):
    for path in sorted((release.checkout / "schemas").glob("*.schema.json")):
        lines = promises(json.loads(path.read_text("utf-8")), path.name.removesuffix(".schema.json"))
        # Every rule takes the same severities, which `settings` tries.
        yield from (line for line in lines if not re.match(r"settings\.rules\.\S+ may", line))


def rule_codes(release, folder):
    rules = re.findall(r"(?m)^(\S+) +(error|warning|info|hint) ", release.run("explain", folder).stdout)
    root = write(folder, {**REPOSITORY, "agentreads.toml": "".join(f'rules.{code} = "off"\n' for code, _ in rules)})
    yield f"with each turned off, `check` exits with {release.run('check', root).returncode}"
    yield from (f"{code} is {severity}" for code, severity in rules)


def settings(release, folder):
    for number, (name, own) in enumerate(SETTINGS.items()):
        files = {**REPOSITORY, **TWO_ERRORS, "agentreads.toml": RADIAN, **own}
        root = write(folder / str(number), {path: text for path, text in files.items() if text is not None})
        result = release.run("check --format json", root)
        findings = json.loads(result.stdout)["findings"] if result.stdout else []
        found = [
            f"{each['severity']} {each['code']} {each['range']['start']['line']}:{each['range']['start']['column']}"
            for each in findings
            if each["code"] in WATCHED
        ]
        yield f"{name}: exits with {result.returncode} and finds {found}"


def manifests(release, folder):
    offered = json.loads(release.read("client-vscode/package.json"))["contributes"]
    yield from promises(offered["configuration"], "VS Code's settings")
    yield from (f"VS Code's command {each['command']}" for each in offered["commands"])
    for group in (*offered["views"].values(), offered["languages"], offered["colors"]):
        yield from (f"VS Code's id {each['id']}" for each in group)
    for hook in yaml.safe_load(release.read(".pre-commit-hooks.yaml")):
        yield f"pre-commit's hook {hook['id']} runs {hook['entry']}"


def requests(release, folder):
    root = write(folder, REPOSITORY | PROJECT)
    file, own_skill = {"uri": uri(root / "AGENTS.md")}, {"uri": uri(root / SKILL)}
    calls = {
        "agents": {},
        "folders": file,
        "status": file,
        "status of another file": {"uri": uri(root / ".git/HEAD")},
        "status with a wrong type": {"uri": 1},
        "tree": file,
        "tree of the workspace": {},
        "preview": {**file, "agent": "radian", "folder": uri(root / "api")},
        "preview of a skill": {**own_skill, "agent": "radian", "arguments": "now"},
        "preview of no file": {"uri": "untitled:1"},
        "preview for nobody": {**file, "agent": "nobody"},
    }
    client = release.server(root, capabilities={"experimental": {"agentreadsViews": True}})
    try:
        yield from shape(client.capabilities, "capabilities")
        client.wait(lambda: client.heard("agentreads/didChange"), "agentreads/didChange")
        for name, params in calls.items():
            try:
                result = client.request(f"agentreads/{name.split()[0]}", params)
            except ResponseError as error:
                yield f"{name} gets the error {error.args[0]['code']}"
            else:
                yield from shape(result, name)
                yield from (f"{name} has the {pair}" for pair in re.findall(_CHOICES, json.dumps(result)))
        yield from shape(client.open(root / "AGENTS.md"), "diagnostics")
        lenses = client.request("textDocument/codeLens", {"textDocument": file})
        yield from (f"a lens runs {lens['command']['command']}" for lens in lenses if lens["command"]["command"])
    finally:
        client.stop()


_CHOICES = r'"(?:kind|state|level|agent)": "[\w-]+"'


def other_editors(release, folder):
    """The settings that an editor sends, and the actions for one that has no views of its own."""
    root = write(folder / "project", {**REPOSITORY, **TWO_ERRORS, "web/": "", "vendor/AGENTS.md": "@docs/gone.md\n"})
    home = write(folder / "home", {".radian/AGENTS.md": "Mine.\n"})
    options = {
        "agents": ["radian"],
        "exclude": ["vendor/"],
        "launch-folders": ["web"],
        "rules": {"import-punctuation": "info"},
        "ignore": {"/AGENTS.md": ["import-missing"]},
        "token-budget": 100_000,
        "home": str(home),
    }
    client = release.server(root, options=options, capabilities={"window": {"showDocument": {"support": True}}})
    try:
        found = [(each["code"], each["severity"]) for each in client.open(root / "AGENTS.md")]
        yield f"with each setting, it finds {[each for each in found if each[0] in WATCHED]}"
        yield f"it starts in {sorted(each['name'] for each in client.request('agentreads/folders', {}))}"
        yield f"it reads the home: {'Mine.' in client.request('agentreads/preview', {'uri': uri(root)})['text']}"
        yield f"it complains of {client.heard('window/showMessage')}"
        for kind in ("quickfix", "source.fixAll.agentreads", "source.agentreads.preview"):
            for action in client.actions(root / "AGENTS.md", "@a.md", [kind]):
                command = action.get("command")
                yield action["kind"] + (
                    f" runs {command['command']} with {command['arguments'][1:]}" if command else ""
                )
        yield from (f"it executes {name}" for name in client.capabilities["executeCommandProvider"]["commands"])
    finally:
        client.stop()


_ALL = (flags, exit_codes, diff_exit_codes, json_output, schemas, rule_codes, settings, manifests, requests)
AREAS = {area.__name__: area for area in (*_ALL, other_editors)}
