"""Old findings stop failing, and new ones fail."""

import json

import pytest

from tests.support.client import loud_codes
from tests.support.command import agentreads
from tests.support.git import committed, git
from tests.support.schemas import schema, validator
from tests.support.trees import write

NAME = ".agentreads-baseline.json"
OLD = {"CLAUDE.md": "# Title\n\n@gone.md\n"}
# As the first release with baselines stored it.
STORED = '{"schema": 1, "findings": [{"path": "CLAUDE.md", "code": "import-missing", "fingerprint": "bdfaf78d7515"}]}'


@pytest.fixture
def accepted(check):
    assert check(OLD).returncode == 1
    result = check({}, "--write-baseline")
    assert (result.returncode, result.stdout) == (0, f"Wrote 1 finding to {NAME}.\n")


def entries(repo):
    data = json.loads((repo / NAME).read_text())
    validator(schema("baseline")).validate(data)
    return [(each["path"], each["code"]) for each in data["findings"] if each]


def test_a_stored_baseline_makes_its_finding_a_hint(check):
    result = check({**OLD, NAME: STORED}, "--strict", "--format", "json")
    assert (result.returncode, [each["severity"] for each in json.loads(result.stdout)["findings"]]) == (0, ["hint"])
    assert check({}, "--no-baseline").returncode == 1


@pytest.mark.parametrize(
    ("text", "new_lines"),
    [
        ("\ufeff# Other\r\n\r\nMore.\r\n\r\n@gone.md\r\n", []),
        ("@lost.md\n@gone.md\n", [1]),
        ("@gone.md\n@gone.md\n", [2]),
        ("@lost.md\n", [1]),
    ],
)
def test_only_a_new_finding_fails(accepted, check, text, new_lines):
    result = check({"CLAUDE.md": text}, "--format", "json")
    loud = [each for each in json.loads(result.stdout)["findings"] if each["severity"] != "hint"]
    assert ([each["range"]["start"]["line"] for each in loud], result.returncode) == (new_lines, len(new_lines))


def test_a_finding_about_a_whole_file_survives_a_new_title(check):
    check({"AGENTS.md": "# One\n" + "Long line.\n" * 4000}, "--write-baseline", "--agent", "codex")
    assert check({"AGENTS.md": "# Two\n" + "Long line.\n" * 4001}, "--agent", "codex").returncode == 0


def test_an_entry_that_no_longer_matches_is_told_and_then_dropped(accepted, check, repo):
    result = check({"gone.md": "Back.\n"})
    assert result.returncode == 0
    assert "CLAUDE.md: the baseline's import-missing no longer matches" in result.stderr
    assert "dropped 1" in check({}, "--write-baseline").stdout
    assert (entries(repo), check({}).stderr) == ([], "")


def test_entries_are_sorted_and_those_of_other_paths_stay(accepted, check, repo):
    assert check({"b é/CLAUDE.md": "@y.md\n", "A/CLAUDE.md": "@x.md\n"}, "b é").stderr == ""
    check({}, "--write-baseline", "b é")
    assert [path for path, _ in entries(repo)] == ["CLAUDE.md", "b é/CLAUDE.md"]
    check({}, "--write-baseline")
    assert [path for path, _ in entries(repo)] == ["A/CLAUDE.md", "CLAUDE.md", "b é/CLAUDE.md"]


@pytest.mark.parametrize(("other", "attributes"), [("A", ""), ("y", f"{NAME} merge=union\n")])
def test_two_branches_that_each_accept_a_finding_merge(tmp_path, other, attributes):
    def accept(files):
        agentreads("check", "--write-baseline", cwd=write(root, files))
        committed(root, {})

    root = committed(tmp_path / "project", {".gitattributes": attributes})
    accept(OLD)
    git(root, "switch", "--create", "topic")
    accept({"z/CLAUDE.md": "@z.md\n"})
    git(root, "switch", "main")
    accept({f"{other}/CLAUDE.md": "@y.md\n"})
    git(root, "merge", "topic", "--message", "Merge")
    assert (len(entries(root)), agentreads("check", cwd=root).returncode) == (3, 0)


def test_more_findings_than_a_file_can_show(check, repo):
    text = "".join(f"@gone{number}.md\n" for number in range(450))
    check({"CLAUDE.md": text}, "--write-baseline", "--agent", "claude")
    result = check({"CLAUDE.md": text + "@new.md\n"}, "--agent", "claude")
    assert (len(entries(repo)), result.stdout.count(": error "), result.stderr) == (450, 1, "")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('{\n"schema": 1,\n<<<<<<< HEAD\n', 3, "merge conflict"),
        ('{\n"schema": 1\n"findings": []}', 3, "delimiter"),
        ('{\n"schema": 2, "findings": []}', 2, "`schema` must be 1"),
        ('{"schema": 1, "findings": [\n{"path": "", "code": "", "fingerprint": ""},\n{"path": 1}]}', 3, "an entry"),
        ("", 1, "`schema`"),
    ],
)
def test_a_damaged_baseline_is_named_with_its_line_and_kept(check, repo, text, line, said):
    for flags in ((), ("--write-baseline",)):
        result = check({**OLD, NAME: text}, *flags)
        assert result.returncode == 2
        assert f"{NAME}:{line}:1: " in result.stderr
        assert said in result.stderr
        assert (repo / NAME).read_text() == text
    assert check({}, "--no-baseline", "--write-baseline").returncode == 0
    assert entries(repo) == [("CLAUDE.md", "import-missing")]


def test_the_editor_follows_the_baseline(repo, editor):
    write(repo, {"CLAUDE.md": "@gone.md\n@lost.md\n", NAME: STORED})
    assert loud_codes(editor(repo).open(repo / "CLAUDE.md")) == ["import-missing"]
