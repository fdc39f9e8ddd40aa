"""Agents that read different things, and the fixes that make them read the same."""

import json
import os
import subprocess

import pytest

from agentreads.analysis.check import Target
from agentreads.analysis.fix_rounds import FixOptions, fix
from agentreads.authoring.file_names import with_article
from agentreads.cli.check.writing import write as write_fixed
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft
from tests.support.command import agentreads, findings
from tests.support.trees import write

BOTH = ("--agent", "claude", "--agent", "codex")
FIX = ("--fix", "--unsafe-fixes")
ROOT = {"AGENTS.md": "Root rule.\n", "CLAUDE.md": "Root rule.\n"}


def skill(name):
    return f"---\nname: {name}\ndescription: Use it for {name}.\n---\nDo it.\n"


GAPS = {
    **ROOT,
    "api/CLAUDE.md": "Api rule.\n",
    "db/CLAUDE.md": "Db rule.\n",
    "web/AGENTS.md": "Web rule.\n",
    ".claude/skills/a/SKILL.md": skill("a"),
    ".claude/skills/c/SKILL.md": skill("c"),
    ".agents/skills/b/SKILL.md": skill("b"),
}


def gaps(repo, *arguments):
    return [f for f in findings(repo, *arguments) if f["code"] == "file-not-read" and f["severity"] != "hint"]


def prompt(folder, agent):
    return agentreads("show", "--agent", agent, "--format", "prompt", cwd=folder).stdout


def test_each_kind_is_reported_once(repo):
    found = gaps(write(repo, GAPS), *BOTH)
    assert [(os.path.relpath(f["path"], repo).replace(os.sep, "/"), f["agents"], len(f["related"])) for f in found] == [
        (".agents/skills/b/SKILL.md", ["claude"], 0),
        (".claude/skills/a/SKILL.md", ["codex"], 1),
        ("api/CLAUDE.md", ["codex"], 1),
    ]
    links = [{"path": str(repo / name / "AGENTS.md"), "link": "CLAUDE.md"} for name in ("api", "db")]
    assert found[2]["fixes"][0]["creates"] == links
    assert gaps(repo, "--agent", "claude") == []


def test_after_the_fixes_both_read_the_same_once(check, repo):
    os.symlink("AGENTS.md", repo / "probe")
    check(GAPS, *BOTH, "--fix")
    assert not (repo / "api/AGENTS.md").exists()
    check({}, *BOTH, *FIX)
    assert findings(repo, *BOTH) == []
    for agent in ("claude", "codex"):
        for folder in ("api", "web"):
            text = prompt(repo / folder, agent)
            assert [text.count(each) for each in (f"{folder.title()} rule.", "Root rule.")] == [1, 1]
        shown = json.loads(agentreads("show", "--agent", agent, "--format", "json", cwd=repo).stdout)
        assert sorted(s["name"] for s in shown["loads"][0]["skills"] if s["path"]) == ["a", "b", "c"]


def test_a_root_file_that_a_nested_one_hides_is_linked_with_its_namesakes(check, repo):
    os.symlink("AGENTS.md", repo / "probe")
    check({name: text for name, text in GAPS.items() if name != "CLAUDE.md"}, *BOTH, *FIX)
    assert findings(repo, *BOTH) == []
    for folder in ("api", "web"):
        text = prompt(repo / folder, "claude")
        assert [text.count(each) for each in (f"{folder.title()} rule.", "Root rule.")] == [1, 1]


def test_more_files_are_made_than_a_report_names(check, repo):
    write(repo, {**ROOT, **{f"p{number}/AGENTS.md": f"Rule {number}.\n" for number in range(30)}})
    assert sum(bool(each["fixes"]) for each in findings(repo, *BOTH)) == 25
    check({}, *BOTH, *FIX)
    assert len(list(repo.glob("p*/CLAUDE.md"))) == 30


def test_the_diff_makes_the_same_files(check, repo):
    os.symlink("AGENTS.md", repo / "probe")
    patch = check(GAPS, *BOTH, "--diff", "--unsafe-fixes").stdout
    assert not (repo / "web/CLAUDE.md").exists()
    subprocess.run(["git", "-c", "core.symlinks=true", "apply"], input=patch.encode(), cwd=repo, check=True)
    assert findings(repo, *BOTH) == []


def test_sarif_has_new_files_but_no_links(check):
    (run,) = json.loads(check(GAPS, *BOTH, "--format", "sarif").stdout)["runs"]
    changes = [change for result in run["results"] for fix in result["fixes"] for change in fix["artifactChanges"]]
    assert {c["artifactLocation"]["uri"]: c["replacements"][0]["insertedContent"]["text"] for c in changes} == {
        ".codex/config.toml": 'project_doc_fallback_filenames = ["CLAUDE.md"]\n',
        "web/CLAUDE.md": "@AGENTS.md\n",
        **{f"{name}/CLAUDE.md": "@AGENTS.md\n" for name in ("api", "db")},
        **{f"{name}/AGENTS.md": f"{name.title()} rule.\n" for name in ("api", "db")},
    }


def test_the_text_moves_where_a_link_would_cost_another_agent_the_file(check, repo):
    check({"CLAUDE.md": "Root rule.\n", ".codex/config.toml": ""}, *FIX)
    assert (repo / "CLAUDE.md").read_text() == "@AGENTS.md\n"
    assert [prompt(repo, agent).count("Root rule.") for agent in ("claude", "codex", "radian")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (
            ".codex/config.toml",
            "# Ours\n[tools]\n",
            '# Ours\nproject_doc_fallback_filenames = ["CLAUDE.md"]\n[tools]\n',
        ),
        (".gemini/settings.json", "{}", '{"context": { "fileName": ["CLAUDE.md"] }}'),
        (
            ".gemini/settings.json",
            '// Ours\n{"context": {"a": 1}}',
            '// Ours\n{"context": {"fileName": ["CLAUDE.md"],"a": 1}}',
        ),
    ],
)
def test_a_setting_joins_those_that_are_there(repo, path, before, after):
    files = {"CLAUDE.md": "Root rule.\n", ".github/copilot-instructions.md": "", path: before}
    (found,) = gaps(write(repo, files))
    (edit,) = found["fixes"][-1]["edits"]
    lines, start = before.splitlines(keepends=True), edit["range"]["start"]
    offset = len("".join(lines[: start["line"] - 1])) + start["column"] - 1
    assert before[:offset] + edit["text"] + before[offset:] == after


@pytest.mark.parametrize("own", [{}, {"GEMINI.md": "Be brief.\n"}])
def test_gemini_cli_gets_an_import(check, repo, own):
    check({"AGENTS.md": "Root rule.\n", "api/AGENTS.md": "Api rule.\n", **own}, "--agent=gemini", "--agent=codex", *FIX)
    text = prompt(repo / "api", "gemini")
    assert [text.count("Root rule."), text.count("Api rule.")] == [1, 1]


def test_gemini_cli_loses_its_setting_in_a_subfolder(check, repo):
    os.symlink("AGENTS.md", repo / "probe")
    settings = '{"context": {"fileName": "AGENTS.md"}}'
    write(repo, {"AGENTS.md": "Root rule.\n", ".gemini/settings.json": settings, "api/a.py": ""})
    assert [(f["code"], f["severity"]) for f in findings(repo)] == [("file-not-read", "hint")]
    (found,) = gaps(write(repo, {"api/AGENTS.md": "Api rule.\n"}))
    assert "subfolder" in found["message"]
    assert "context.fileName" in found["message"]
    assert "A GEMINI.md that links to it" in found["message"]
    check({}, *FIX)
    assert [prompt(folder, "gemini").count("Root rule.") for folder in (repo, repo / "api")] == [1, 1]


@pytest.mark.parametrize(
    "files",
    [
        {".agents/skills/b/SKILL.md": skill("b"), ".gitignore": ".claude/skills\n"},
        {".agents/skills/b/SKILL.md": skill("b"), ".gitignore": ".claude/skills/*\n"},
        {".agents/skills/b/SKILL.md": skill("b"), ".claude/skills/b/SKILL.md": skill("b")},
        {"api/CLAUDE.md": "Api rule.\n", ".gitignore": "api/AGENTS.md\n"},
        {"api/CLAUDE.md": "Api rule.\n", ".gitignore": "api/CLAUDE.md\n"},
        {"api/CLAUDE.local.md": "Mine.\n"},
        {"api/CLAUDE.md": "@AGENTS.md\nFor Claude.\n", "api/AGENTS.md": "Api rule.\n"},
    ],
)
def test_no_gap(repo, files):
    assert gaps(write(repo, {**ROOT, **files}), *BOTH) == []


def test_a_name_in_another_case_is_not_overwritten(check, repo):
    check({**ROOT, "web/AGENTS.md": "Web rule.\n", "web/claude.md": "A page.\n"}, *BOTH, *FIX)
    assert sorted(os.listdir(repo / "web")) == ["AGENTS.md", "claude.md"]
    assert (repo / "web/claude.md").read_text() == "A page.\n"


def test_a_file_that_appears_meanwhile_is_kept(repo):
    fixed = fix(
        Draft({}), [Target(str(write(repo, GAPS)))], Settings(agents=("claude", "codex")), FixOptions(unsafe=True)
    )
    late = {"web/CLAUDE.md": "Mine.\n", "api/AGENTS.md": "Mine too.\n"}
    write(repo, late)
    failed = {each.path for each in write_fixed(fixed) if each.failure}
    assert failed >= {str(repo / name) for name in late}
    assert {name: (repo / name).read_text() for name in late} == late


def test_the_text_stays_if_its_new_file_cannot_be_made(repo):
    write(repo, {"CLAUDE.md": "Root rule.\n", ".codex/config.toml": ""})
    fixed = fix(Draft({}), [Target(str(repo))], Settings(), FixOptions(unsafe=True))
    write(repo, {"AGENTS.md": "Mine.\n"})
    write_fixed(fixed)
    assert [(repo / name).read_text() for name in ("AGENTS.md", "CLAUDE.md")] == ["Mine.\n", "Root rule.\n"]


@pytest.mark.parametrize("blank", ["\n", "\ufeff\n"])
def test_a_blank_file_is_no_gap(repo, blank):
    assert gaps(write(repo, {"CLAUDE.md": blank}), *BOTH) == []


@pytest.mark.parametrize(("agent", "new"), [("radian", "an AGENTS.md"), ("claude", "a CLAUDE.md")])
def test_a_new_file_has_the_article_of_its_name(repo, agent, new):
    found = findings(write(repo, {"GEMINI.md": "Root rule.\n"}), "--agent", "gemini", "--agent", agent)
    assert f"Create {new} that imports GEMINI.md" in [fix["title"] for each in found for fix in each["fixes"]]


def test_an_article_that_starts_a_sentence():
    assert with_article("AGENTS.md", starts_sentence=True) == "An AGENTS.md"
