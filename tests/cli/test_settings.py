import tomllib

import pytest

from agentreads.agents import BY_NAME
from agentreads.config.settings import FILE_KEYS, LEVELS, Settings, parse_settings
from agentreads.model.finding import Severity
from agentreads.rules import RULES
from agentreads.text.wording import listed
from tests.support.command import findings
from tests.support.schemas import schema, validator
from tests.support.trees import skill, write

BROKEN = {"CLAUDE.md": "@gone.md\n"}
ERROR = ["CLAUDE.md error import-missing"]
LOWER = '[rules]\nimport-missing = "info"\n'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("agentreads.toml", LOWER),
        (".agentreads.toml", LOWER),
        ("agentreads.toml", "\ufeff" + LOWER.replace("\n", "\r\n")),
        ("pyproject.toml", LOWER.replace("[", "[tool.agentreads.")),
        ("pyproject.toml", '\ufeff[tool.agentreads]\r\nrules = { import-missing = "info" }\r\n'),
        ("pyproject.toml", '[tool]\r\nother = ["a"]\r\n  agentreads.rules.import-missing = "info"\r\n'),
        ("pyproject.toml", '["tool"."agentreads".rules]\nimport-missing = "info"\n'),
        ("pyproject.toml", 'tool = { agentreads = { rules = { import-missing = "info" } } }\n'),
    ],
)
def test_each_file_name_and_spelling(found, name, text):
    assert found({**BROKEN, name: text}, "--agent", "claude") == ["CLAUDE.md info import-missing"]


def test_only_the_first_file_counts(found):
    files = {**BROKEN, "pyproject.toml": "[tool.agentreads]\nwrong = 1\n", ".agentreads.toml": LOWER}
    assert found(files, "--agent", "claude") == ["CLAUDE.md info import-missing"]
    assert found({"agentreads.toml": ""}, "--agent", "claude") == ERROR


def test_another_tools_faults_are_not_ours(found):
    assert found({**BROKEN, "pyproject.toml": '[project\ndependencies = ["agentreads"]\n'}) == ERROR


def test_agents_come_from_the_flag_and_then_from_the_file(repo):
    write(repo, {"AGENTS.md": "@gone.md\n", "agentreads.toml": 'agents = ["radian", "claude"]\n'})
    assert [finding["agents"] for finding in findings(repo)] == [["radian", "claude"]]
    assert [finding["agents"] for finding in findings(repo, "--agent", "codex")] == [["codex"]]


def test_higher_settings_replace_lists_and_merge_tables():
    file = Settings(("claude",), ("a/",), rules=(("x", None), ("y", None)), ignore=(("a", ("x",)),), token_budget=5)
    merged = file.under(Settings(("codex",), rules=(("y", Severity.INFO),), ignore=(("b", ("y",)),)))
    assert (merged.agents, merged.exclude, merged.token_budget) == (("codex",), ("a/",), 5)
    assert dict(merged.rules) == {"x": None, "y": Severity.INFO}
    assert dict(merged.ignore) == {"a": ("x",), "b": ("y",)}


def test_exclude_hides_files_and_folders_unless_they_are_named(found):
    files = {"CLAUDE.md": "@notes.md\n", "notes.md": "@gone.md\n", "vendor/x/CLAUDE.md": "@gone.md\n"}
    assert found({**files, "agentreads.toml": 'agents = ["claude"]\nexclude = ["vendor/", "notes.*"]\n'}) == []
    assert found({}, "vendor/x") == ["vendor/x/CLAUDE.md error import-missing"]


def test_a_launch_folder_adds_a_launch(found):
    assert found({"CLAUDE.md": "@a.md\n", "a.md": "A\n", "pkg/": ""}, "--agent", "claude") == []
    files = {"agentreads.toml": 'launch-folders = ["pkg"]\n'}
    assert found(files, "--agent", "claude") == ["CLAUDE.md info import-needs-approval"]
    assert found({}, "--agent", "claude", "CLAUDE.md") == ["CLAUDE.md info import-needs-approval"]


@pytest.mark.parametrize(("level", "status"), [("error", 1), ("warning", 0), ("info", 0), ("hint", 0), ("off", 0)])
def test_a_rule_takes_any_severity(check, repo, level, status):
    files = {**BROKEN, "agentreads.toml": f'agents = ["claude"]\nrules.import-missing = "{level}"\n'}
    assert check(files).returncode == status
    assert [finding["severity"] for finding in findings(repo)] == [level] * (level != "off")


def test_raising_a_rule_leaves_its_guesses_as_hints(found):
    files = {"CLAUDE.md": "Ask @alice first.\n", "agentreads.toml": 'rules.import-missing = "error"\n'}
    assert found(files) == []


def test_ignore_drops_some_rules_in_some_paths(found):
    files = {**BROKEN, "old/CLAUDE.md": "@gone.md @../old\n"}
    files["agentreads.toml"] = 'agents = ["claude"]\n[ignore]\n"old/" = ["import-missing"]\n'
    assert found(files) == [*ERROR, "old/CLAUDE.md info import-directory"]


def test_a_token_budget_is_for_each_launch(found):
    files = {"AGENTS.md": "word " * 80, "pkg/AGENTS.md": "word " * 80}
    assert found({**files, "agentreads.toml": "token-budget = 200\n"}, "--agent", "cast") == []
    over = ["pkg/AGENTS.md warning launch-over-budget"]
    assert found({"agentreads.toml": "token-budget = 199\n"}, "--agent", "cast") == over


MISTAKES = [
    ("# Ours.\nagent = []\n", "2:1: There is no setting `agent`. Did you mean `agents`?"),
    ("token_budget = 5\n", "1:1: There is no setting `token_budget`. Did you mean `token-budget`?"),
    ('agents = [\n  "codex",\n  "claud",\n]\n', "3:3: There is no agent `claud`. Did you mean `claude`?"),
    ('agents = ["zed"]\n', f"1:11: There is no agent `zed`. Choose from {listed(list(BY_NAME), 'or')}."),
    ('agents = "claude"\n', "1:1: `agents` must be a list of strings."),
    ("exclude = [1]\n", "1:1: `exclude` must be a list of strings."),
    ('[rules]\nimport-cylce = "off"\n', "2:1: There is no rule `import-cylce`. Did you mean `import-cycle`?"),
    ('[rules]\nimport-cycle = "warn"\n', "2:16: There is no severity `warn`. Did you mean `warning`?"),
    (
        "[rules]\nimport-cycle = false\n",
        '2:1: `rules.import-cycle` must be "error", "warning", "info", "hint" or "off".',
    ),
    ('rules = ["import-cycle"]\n', "1:1: `rules` must be a table."),
    ('[ignore]\n"a/" = ["file-secrets"]\n', "2:9: There is no rule `file-secrets`. Did you mean `file-secret`?"),
    ('[rules]\nagents = ["claude"]\n', "2:1: `agents` is a setting of its own: move it above `[rules]`."),
    ('[ignore]\nexclude = ["a/"]\n', "2:1: `exclude` is a setting of its own: move it above `[ignore]`."),
    ("token-budget = 0\n", "1:1: `token-budget` must be a whole number above 0."),
    ("token-budget = true\n", "1:1: `token-budget` must be a whole number above 0."),
    ('home = "~"\n', "1:1: `home` cannot be set in a project's file: use --home, or the editor's setting."),
]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *MISTAKES,
        ('launch-folders = ["pkgs"]\n', "1:19: `pkgs` is not a folder. Did you mean `pkg`?"),
        ('launch-folders = [".."]\n', "1:19: `..` is outside the project."),
        ("\nagents = [\n", "2:1: This is not TOML: invalid value."),
    ],
)
def test_a_mistake_gets_its_line_and_the_nearest_name(check, text, said):
    result = check({"agentreads.toml": "\ufeff" + text.replace("\n", "\r\n"), "pkg/": ""})
    assert (result.returncode, result.stdout, result.stderr) == (2, "", f"agentreads: agentreads.toml:{said}\n")


def test_every_mistake_is_told_with_its_line_in_a_shared_file(check):
    text = '[tool.other]\nagent = 1\n\n[tool.agentreads]\nagent = 1\nrules = { import-cycle = "of" }\n'
    lines = check({"pyproject.toml": text}).stderr.splitlines()
    assert [line.split()[1] for line in lines] == ["pyproject.toml:5:1:", "pyproject.toml:6:26:"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"agentreads.toml": "agents = []".encode("utf-16")}, "UTF-16"),
        ({"agentreads.toml/": ""}, "it is a folder"),
        ({"pyproject.toml": "[tool]\nagentreads = false\n"}, "must be a table"),
        ({"pyproject.toml": "[tool.agentreads]\nagents = [\n"}, "not TOML"),
    ],
)
def test_a_file_that_cannot_be_used_is_bad_usage(check, files, said):
    result = check(files)
    assert result.returncode == 2
    assert said in result.stderr


def test_the_schema_has_every_key_agent_rule_and_level():
    described = schema("settings")
    properties, definitions = described["properties"], described["definitions"]
    assert tuple(properties) == FILE_KEYS
    assert all(each["description"] for each in properties.values())
    assert properties["agents"]["items"]["enum"] == list(BY_NAME)
    assert definitions["level"]["enum"] == list(LEVELS)
    assert definitions["code"]["enum"] == sorted(RULES)
    rules = {code: each["description"] for code, each in properties["rules"]["properties"].items()}
    assert rules == {code: f"{rule.summary} Default: {rule.severity.label}." for code, rule in RULES.items()}


EVERY_KEY = """
agents = ["claude"]
exclude = ["vendor/"]
launch-folders = ["pkg"]
token-budget = 8000
rules.import-cycle = "off"
ignore."old/" = ["import-missing"]
"""


@pytest.mark.parametrize("text", [EVERY_KEY, *(text for text, _ in MISTAKES)])
def test_the_schema_accepts_what_the_program_does(text):
    data = tomllib.loads(text)
    is_accepted = not parse_settings(data, FILE_KEYS)[1]
    assert validator(schema("settings")).is_valid(data) == is_accepted == (text == EVERY_KEY)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("@a.md <!-- agentreads-ignore import-missing -->\n@b.md\n", [2]),
        ("<!-- agentreads-ignore import-missing -->\n\n@a.md\n\n@b.md\n", [5]),
        ("\ufeff<!-- agentreads-ignore import-missing -->\r\n@a.md\r\n@b.md\r\n", [3]),
        ("<!-- agentreads-ignore import-cycle, import-missing: it is generated -->\n@a.md\n@b.md\n", [3]),
        ("<!-- agentreads-ignore import-missing -->\n<!-- agentreads-ignore import-cycle -->\n@a.md\n@b.md\n", [4]),
        ("<!-- agentreads-ignore -->\n@a.md\n@b.md\n", [3]),
        ("<!-- agentreads-ignore import-cycle -->\n@a.md\n", [2]),
        ("@a.md\n@b.md\n\n<!-- agentreads-ignore-file import-missing -->\n", []),
        ("@a.md `<!-- agentreads-ignore import-missing -->`\n", [1]),
        ("```\n<!-- agentreads-ignore-file import-missing -->\n```\n\n@a.md\n", [5]),
    ],
)
def test_a_comment_suppresses_a_finding(repo, text, lines):
    write(repo, {"AGENTS.md": text})
    assert [finding["range"]["start"]["line"] for finding in findings(repo, "--agent", "radian")] == lines


def test_in_frontmatter_a_comment_covers_the_whole_field(found):
    text = skill("a", "Use it: often").replace("description", "# agentreads-ignore {}\ndescription")
    path = ".claude/skills/a/SKILL.md"
    assert found({path: text.format("skill-frontmatter-invalid")}) == []
    assert found({path: text.format("skill-name-invalid")}) == [f"{path} warning skill-frontmatter-invalid"]
