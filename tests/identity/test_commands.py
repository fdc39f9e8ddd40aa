"""`check` and `diff` judge the repository on every system. `show` says what this machine does."""

import json

import pytest

from agentreads.analysis.check import Target, check
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Severity
from tests.support.git import committed, git
from tests.support.trees import skill, write

SKILL = ".claude/skills/one/SKILL.md"
COMPOSED, DECOMPOSED = "caf\u00e9.md", "cafe\u0301.md"
MISSING = {"docs/CLAUDE.md": "@gone.md\n"}


def found(root):
    findings = check(Snapshot(), [Target(str(root))], Settings(agents=("claude",))).findings
    return [finding for finding in findings if finding.severity > Severity.HINT]


def described(root):
    return [(f.path, f.code, f.message, f.span, f.fixes) for f in found(root)]


@pytest.mark.parametrize(
    ("files", "path", "code", "words"),
    [
        ({"CLAUDE.md": "@Docs/A.md\n", "docs/a.md": "A\n"}, "CLAUDE.md", "import-missing", "where case is ignored"),
        ({"CLAUDE.md": "@Docs/a.md\n", "docs/a.md": "A\n"}, "CLAUDE.md", "import-missing", "where case is ignored"),
        ({"CLAUDE.md": "@a/É.md\n", "a/é.md": "A\n"}, "CLAUDE.md", "import-missing", "where case is ignored"),
        ({"CLAUDE.md": f"@{DECOMPOSED}\n", COMPOSED: "A\n"}, "CLAUDE.md", "import-missing", "Unicode form"),
        (
            {SKILL: skill("one", body="[a](Refs/A.md)\n"), ".claude/skills/one/refs/a.md": "A\n"},
            SKILL,
            "skill-link-missing",
            "where case is ignored",
        ),
        ({"claude.md": "A\n"}, "claude.md", "file-misnamed", "on Linux"),
        ({".claude/skills/one/skill.md": skill("one")}, ".claude/skills/one/skill.md", "file-misnamed", "on Linux"),
    ],
)
def test_check_gives_one_finding_everywhere(repo, ignore_case, files, path, code, words):
    write(repo, files)
    expected = described(repo)
    assert [(each[0], each[1], words in each[2]) for each in expected] == [(str(repo / path), code, True)]
    ignore_case()
    assert described(repo) == expected


def test_a_composed_name_finds_the_file_that_git_on_macos_records_so(repo, ignore_case):
    write(repo, {"CLAUDE.md": f"@{COMPOSED}\n", DECOMPOSED: "@gone.md\n"})
    ignore_case()
    assert [(finding.path, finding.code) for finding in found(repo)] == [(str(repo / DECOMPOSED), "import-missing")]


def test_fix_writes_the_spelling_on_disk(repo, run):
    files = {"CLAUDE.md": "See @Docs/A.md now.\n", "docs/a.md": "A\n", ".claude/skills/one/refs/a b.md": "B\n"}
    write(
        repo,
        files | {SKILL: skill("one", body="[a](Refs/A%20b.md#top)\n"), ".claude/skills/two/skill.md": skill("two")},
    )
    run("check", "--fix", cwd=repo)
    assert (repo / "CLAUDE.md").read_text() == "See @docs/a.md now.\n"
    assert (repo / SKILL).read_text() == skill("one", body="[a](refs/a%20b.md#top)\n")
    assert [path.name for path in (repo / ".claude/skills/two").iterdir()] == ["SKILL.md"]


def test_a_path_with_two_meanings_has_no_safe_fix(repo):
    write(repo, {"docs/CLAUDE.md": "@Notes.md\n", "docs/notes.md": "A\n", "Notes.md": "B\n"})
    assert [fix.is_safe for finding in found(repo) for fix in finding.fixes] == [False]


@pytest.mark.parametrize("form", ["json", "text", "github"])
def test_check_takes_paths_in_any_case(repo, run, form):
    write(repo, MISSING)
    arguments, typed = ("check", "--format", form), repo.with_name(repo.name.upper())
    expected = run(*arguments, cwd=repo)
    assert "docs/CLAUDE.md" in expected.replace("\\\\", "/")  # JSON has the system's own paths.
    assert run(*arguments, "DOCS", cwd=repo) == expected
    assert run(*arguments, "Docs/claude.MD", cwd=repo) == expected
    assert run(*arguments, typed, cwd=repo) == expected
    assert run(*arguments, cwd=repo, typed=typed) == expected
    assert run(*arguments, "--stdin-filename", "Docs/claude.md", cwd=repo, input="@gone.md\n") == expected


def test_show_says_what_this_machine_does(repo, run):
    write(repo, {"claude.md": "@Docs/A.md\n", "docs/a.md": "Imported text\n", "AGENTS.md": "Shared\n"})
    assert "Imported text" in run("show", "--agent", "claude", "--format", "prompt", cwd=repo)
    assert "AGENTS.MD" not in run("show", cwd=repo)
    assert run("show", "DOCS", "--format", "json", cwd=repo) == run("show", "docs", "--format", "json", cwd=repo)


@pytest.mark.parametrize("respelled", [None, ("claude.md", "CLAUDE.md"), ("docs", "Docs")])
def test_diff_finds_no_change_in_a_clean_tree(tmp_path, run, respelled):
    root = committed(tmp_path / "repo", {"AGENTS.md": "A\n", "claude.md": "B\n", "docs/AGENTS.md": "C\n"})
    git(root, "config", "core.ignorecase", "true")
    if respelled:
        (root / respelled[0]).rename(root / respelled[1])
    agents = json.loads(run("diff", "HEAD", "--format", "json", cwd=root))["agents"]
    assert [change for agent in agents for change in agent["changes"]] == []
    write(root, {"AGENTS.md": "Another text\n"})
    assert "AGENTS.md" in run("diff", "HEAD", cwd=root)
