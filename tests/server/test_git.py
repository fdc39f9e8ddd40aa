"""Findings follow what git ignores and tracks."""

from tests.support.git import committed, git
from tests.support.trees import write


def test_the_index_and_the_excludes_are_watched(tmp_path, home, editor):
    root = committed(tmp_path, {".gitignore": "out/\n"})
    write(root, {"out/AGENTS.md": "@gone.md\n", "new/AGENTS.md": "@gone.md\n"})
    client = editor(root, options={"agents": ["radian"]})
    client.wait_for_codes(root / "new/AGENTS.md", "import-missing")

    git(root, "add", "--force", "out")
    client.wait_for_codes(root / "out/AGENTS.md", "import-missing")
    git(root, "rm", "--cached", "out/AGENTS.md")
    client.wait_for_codes(root / "out/AGENTS.md")

    for path in (root / ".git/info/exclude", home / ".config/git/ignore"):
        write(path.parent, {path.name: "new\n"})
        client.wait_for_codes(root / "new/AGENTS.md")
        path.unlink()
        client.wait_for_codes(root / "new/AGENTS.md", "import-missing")
