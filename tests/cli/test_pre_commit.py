"""The hooks under real pre-commit, which installs the project from a git URL and so needs a package index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.git import committed, git
from tests.support.trees import write

PROJECT = Path(__file__).parents[2]
OWN_ENVIRONMENT = dict(os.environ)  # With the real home, where pip may have its settings.


def published(folder):
    shutil.copytree(PROJECT / "lsp", folder / "lsp", ignore=shutil.ignore_patterns("__pycache__"))
    names = ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml")
    root = committed(folder, {name: (PROJECT / name).read_bytes() for name in names})
    return {"repo": root.as_uri(), "rev": git(root, "rev-parse", "HEAD").stdout.decode().strip()}


def test_the_hooks_guard_each_commit(tmp_path):
    source = published(tmp_path / "agentreads")
    env = {**OWN_ENVIRONMENT, "PRE_COMMIT_HOME": str(tmp_path / "cache"), "GIT_CONFIG_GLOBAL": os.devnull}
    root = committed(tmp_path / "project", {})
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], cwd=root, env=env, check=True, capture_output=True)

    def commit(files, hook="agentreads"):
        config = {"repos": [{**source, "hooks": [{"id": hook, "args": ["--agent", "radian"]}]}]}
        git(write(root, {**files, ".pre-commit-config.yaml": json.dumps(config)}), "add", "--all")
        result = git(root, "commit", "--message", "Change", check=False, env=env)
        return result.returncode, (result.stdout + result.stderr).decode()

    status, output = commit({"AGENTS.md": "See @docs/build.md\n", "docs/build.md": "Run make.\n"})
    assert (status, "Passed" in output) == (0, True), output

    (root / "docs/build.md").unlink()
    status, output = commit({})
    assert git(root, "diff", "--cached", "--name-status").stdout == b"D\tdocs/build.md\n"
    assert (status, "AGENTS.md:1:5: error import-missing" in output) == (1, True), output

    status, output = commit({"AGENTS.md": "See @docs/build.md.\n", "docs/build.md": "Run make.\n"}, "agentreads-fix")
    assert (status, "files were modified by this hook" in output) == (1, True), output
    assert (root / "AGENTS.md").read_text() == "See @docs/build.md .\n"
