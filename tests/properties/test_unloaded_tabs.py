"""To open a file that no agent loads adds the findings of its imports, and changes no other."""

from pathlib import Path

import pytest

from agentreads.analysis.findings.merge import merge
from agentreads.analysis.per_file.rechecking import results_about
from agentreads.analysis.workspace import Workspace
from agentreads.config.settings import Settings
from agentreads.server.documents import Documents
from tests.support.in_process import scanned
from tests.support.trees import REPOSITORY, write
from tests.support.uris import vscode


def before_and_after_opening(tmp_path, files, links, tab):
    root = write(tmp_path / "repo", {**REPOSITORY, **files})
    for name, target in links.items():
        (root / name).symlink_to(target)
    documents = Documents(Workspace())
    documents.workspace.settings = Settings(home=str(write(tmp_path / "home", {"empty/": ""})))
    documents.set_folders([vscode(root)])
    before = scanned(documents.workspace)
    documents.put(vscode(root / tab), 0, files[tab])
    return before, scanned(documents.workspace)


@pytest.mark.parametrize(
    ("files", "links", "tab"),
    [
        ({"AGENTS.md": "", ".codex/config.toml": ""}, {"AGENTS.override.md": "AGENTS.md"}, "AGENTS.md"),
        ({"AGENTS.md": "@a.md\n", "gemini.md": "@a.md\n", "a.md": "Use @types/node and @bob\n"}, {}, "gemini.md"),
        ({"CLAUDE.md": "@a.md\n", "gemini.md": "@a.md\n", "a.md": "@gone.md\n"}, {}, "gemini.md"),
    ],
    ids=["severity", "rule", "agents"],
)
def test_a_supposed_reader_changes_no_finding(tmp_path, files, links, tab):
    before, after = before_and_after_opening(tmp_path, files, links, tab)
    assert before
    assert after == before


def test_what_only_the_open_file_leads_to_is_checked(tmp_path):
    files = {"gemini.md": "@a.md\n@gone.md\n", "a.md": "@lost.md\n"}
    before, after = before_and_after_opening(tmp_path, files, {}, "gemini.md")
    assert after[: len(before)] == before
    assert [(Path(finding.path).name, finding.code) for finding in after[len(before) :]] == [
        ("a.md", "import-missing"),
        ("gemini.md", "import-missing"),
    ]


def test_a_recheck_of_the_file_finds_what_the_editor_shows(tmp_path):
    """The gate and fix-all check a draft in this way."""
    files = {"CLAUDE.md": "@a.md\n", "gemini.md": "@a.md\n@lost.md\n", "a.md": "@gone.md\n"}
    root, workspace = write(tmp_path / "repo", {**REPOSITORY, **files}), Workspace()
    workspace.settings = Settings(home=str(write(tmp_path / "home", {"empty/": ""})))
    path, project = str(root / "gemini.md"), workspace.project_at(str(root))

    results = results_about(workspace.fs, project, workspace.jobs_near(project, path), {path})

    missing = [each for each in merge(workspace.fs, project, results) if each.code == "import-missing"]
    assert {Path(each.path).name: "gemini" in each.agents for each in missing} == {"a.md": False, "gemini.md": True}
