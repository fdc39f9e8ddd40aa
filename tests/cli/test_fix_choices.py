"""Which fix `check --fix` chooses, where the first that comes to mind would be wrong."""

import pytest
import yaml

from tests.support.command import findings
from tests.support.system import makes_links
from tests.support.trees import skill

EVERY_FIX = ("--fix", "--unsafe-fixes")
SKILL = ".agents/skills/a/SKILL.md"


def fields(path):
    return yaml.safe_load(path.read_text().split("---\n")[1])


def test_skills_in_folders_of_one_name_keep_apart(check, repo):
    paths = {area: f".agents/skills/{area}/setup/SKILL.md" for area in ("db", "web")}
    check({path: skill(f"{area}/setup") for area, path in paths.items()}, *EVERY_FIX, "--agent", "radian")
    assert [fields(repo / path)["name"] for path in paths.values()] == ["db-setup", "web-setup"]


def test_a_name_that_is_taken_gives_way_to_the_next(check, repo):
    files = {SKILL: skill("My Tool"), ".agents/skills/more/a/SKILL.md": skill("a")}
    check(files, *EVERY_FIX, "--agent", "radian")
    assert fields(repo / SKILL)["name"] == "my-tool"


def test_the_text_names_the_first_fix_that_passes(check, repo):
    files = {SKILL: skill("My Tool"), ".agents/skills/more/a/SKILL.md": skill("a")}
    printed = check(files, "--agent", "radian").stdout
    (finding,) = [each for each in findings(repo, "--agent", "radian") if each["code"] == "skill-name-invalid"]
    assert "my-tool" in finding["fixes"][0]["title"]
    assert f"fix: {finding['fixes'][0]['title']}\n" in printed


HIDING = {"claude.md": "Never misuse tabs.\nUse C#\nRead docs/b.md\nAsk @bob\n\nSee @a.md too.\n", "a.md": "A\n"}


@pytest.mark.parametrize(
    "text",
    [
        *("Use tabs", "Tabs", "misuse tabs.", "Use C++", "Read docs/a.md", "Ask @alice", "🚫"),
        *("docs/style.md", "Use C#\ndocs/style.md", "@alice", "@gone.md", "@a.md @alice"),
    ],
)
@pytest.mark.parametrize("flags", [("--fix",), EVERY_FIX], ids=["safe", "unsafe too"])
def test_a_rename_that_would_hide_even_a_short_file_is_withheld(check, repo, text, flags):
    assert "would lose AGENTS.md" in check({"AGENTS.md": f"{text}\n", **HIDING}, *flags, "--agent", "claude").stdout
    assert "claude.md" in {path.name for path in repo.iterdir()}


@pytest.mark.parametrize("text", ["\ufeffUse C#  \r\n", "@a.md\n", "- @./a.md\n\n---\nRead docs/b.md"])
def test_a_rename_may_hide_a_file_whose_lines_and_imports_still_arrive(check, repo, text):
    check({"AGENTS.md": text, **HIDING}, "--fix", "--agent", "claude")
    assert "CLAUDE.md" in {path.name for path in repo.iterdir()}


def test_a_fix_that_is_not_applied_does_not_make_up_for_a_hidden_file(check):
    files = {"AGENTS.md": "a.md\n", "claude.md": "@a.md\n", "a.md": "A\n"}
    assert "would lose AGENTS.md" in check(files, "--fix", "--agent", "claude").stdout


@pytest.mark.skipif(not makes_links(), reason="this system makes no symbolic links")
def test_a_name_that_one_fix_frees_is_used_by_the_next_run(check, repo):
    agents = ("--agent=claude", "--agent=cursor", "--agent=codex")
    files = {
        SKILL: skill("a", "Does one thing."),
        ".claude/skills/a/SKILL.md": skill("a", "Does another.", body="No.\n"),
    }
    assert "run the fixes once more" in check(files, *EVERY_FIX, *agents).stderr
    assert check({}, *EVERY_FIX, *agents).stderr.count("left as it was") == 0
    assert fields(repo / SKILL)["description"] == "Does another."
    assert fields(repo / ".agents/skills/a-2/SKILL.md")["description"] == "Does one thing."


def test_a_rename_that_git_would_ignore_is_unsafe(check, repo):
    result = check({".gitignore": "AGENTS.md\n", "agents.md": "Ours.\n"}, "--fix", "--agent", "codex")
    assert "unsafe fix: Rename to AGENTS.md (it would hide agents.md from git" in result.stdout
    assert "agents.md" in {path.name for path in repo.iterdir()}


@pytest.mark.parametrize(
    ("written", "more"),
    [
        (
            "---\nname: a\ndescription: X\nmetadata:\n  author: me\n   version: 1\n---\n",
            {"metadata": {"author": "me", "version": 1}},
        ),
        (
            "---\nname: a\ndescription: X:\n\n<example>\nContext: y\nuser: hi\n</example>\nlicense: MIT\n---\n",
            {"description": "X: <example> Context: y user: hi </example>", "license": "MIT"},
        ),
        ("---\nname: a\ndescription: X\ntags:\n-git\n-ci\n---\n", {"tags": ["git", "ci"]}),
        ('---\nname: a\ndescription: "X",\ntags: "git", "ci"\n---\n', {"tags": ["git", "ci"]}),
        ('---\nname: a\ndescription: X\nuser-invocable: "false\n---\n', {"user-invocable": False}),
        ("---\ndescription: >-\n  name: b\n  X\n---\n", {"description": "name: b X"}),
        ("```yaml\n---\nname: a\ndescription: X\n---\n```\n", {}),
        ("---\ndescription: |-\n  X\n  name: a\n---\n", {}),
        ("---\nname: a\nlicense: |-\n  MIT\n  description: X\n---\n", {"license": "MIT"}),
    ],
)
def test_each_line_lands_in_its_field(check, repo, written, more):
    check({SKILL: f"{written}Body.\n"}, *EVERY_FIX, "--agent", "codex", "--agent", "gemini")
    assert fields(repo / SKILL) == {"name": "a", "description": "X"} | more
    assert (repo / SKILL).read_text().endswith("---\nBody.\n")


def test_a_field_halfway_between_the_margin_and_a_map_gets_no_safe_fix(check, repo):
    written = "---\nname: a\ndescription: X\nmetadata:\n  owner: me\n tags:\n  - one\n---\nBody.\n"
    assert "unsafe fix: Align the line" in check({SKILL: written}, "--fix", "--agent", "codex").stdout
    assert (repo / SKILL).read_text() == written


def test_a_reader_that_goes_by_lines_is_blamed_on_its_own_line(check):
    written = "---\nname: a\ndescription: X\nnotes: a\x07b\n? stray\n---\n"
    printed = check({SKILL: written}, "--agent", "radian").stdout
    assert ":5:1: error skill-frontmatter-invalid: The frontmatter does not parse: a line that" in printed


def test_a_suppression_in_toml_is_checked(check, repo):
    string = 'note = "# agentreads-ignore no-such-rule"\n'
    check({".codex/config.toml": f"# agentreads-ignore agent_config_invalid\n{string}"}, "--fix")
    assert (repo / ".codex/config.toml").read_text() == f"# agentreads-ignore agent-config-invalid\n{string}"
    assert "suppression-invalid" not in check({}).stdout


def test_the_server_says_that_its_input_is_closed(monkeypatch, capsys):
    from agentreads.cli.main import main

    monkeypatch.setattr("sys.stdin", None)
    assert main(["serve"]) == 2
    assert "standard input is closed" in capsys.readouterr().err
