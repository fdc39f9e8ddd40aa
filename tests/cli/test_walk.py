"""Which folders a check enters."""

import json

import pytest

from tests.support.command import agentreads
from tests.support.git import committed, git
from tests.support.trees import write

BROKEN = "@gone.md\n"


@pytest.mark.parametrize(
    ("exclude", "arguments", "folders"),
    [
        ('"docs/**"', [], []),
        ('"docs/**"', ["docs"], ["docs", "docs/a"]),
        ('"docs/**", "!docs/AGENTS.md"', [], ["docs"]),
    ],
)
def test_all_in_a_folder_is_excluded(found, exclude, arguments, folders):
    files = {"docs/AGENTS.md": BROKEN, "docs/a/AGENTS.md": BROKEN, ".agentreads.toml": f"exclude = [{exclude}]\n"}
    expected = [f"{folder}/AGENTS.md error import-missing" for folder in folders]
    assert found(files, "--agent", "radian", *arguments) == expected


def test_in_an_ignored_folder_only_what_is_tracked_counts(found, repo):
    (repo / ".git/HEAD").unlink()
    committed(repo, {"out/kept/AGENTS.md": BROKEN, "out/other/main.c": ""})
    write(repo, {".gitignore": "out\n", "out/other/AGENTS.md": BROKEN, "out/new/AGENTS.md": BROKEN})
    assert found({}, "--agent", "radian") == ["out/kept/AGENTS.md error import-missing"]


def test_diff_walks_into_what_the_revision_tracked(tmp_path):
    committed(tmp_path, {"out/AGENTS.md": "Be brief.\n"})
    root = committed(tmp_path, {".gitignore": "out\n"})
    git(root, "rm", "out/AGENTS.md")
    (radian,) = json.loads(agentreads("diff", "HEAD", "--agent=radian", "--format=json", cwd=root).stdout)["agents"]
    assert [(each["change"], each["path"]) for each in radian["changes"]] == [("lost", str(root / "out/AGENTS.md"))]
