"""Real git repositories, whatever the machine's own settings are."""

import os
import subprocess

from tests.support.command import TIMEOUT
from tests.support.system import need_git
from tests.support.trees import write

_SETTINGS = ("user.name=Test", "user.email=test@example.com", "init.defaultBranch=main", "protocol.file.allow=always")


def git(folder, *arguments, check=True, env=None, **options):
    need_git()
    command = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *map(str, arguments)]
    env = {**(env or os.environ), "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=5 * TIMEOUT, **options)
    assert not check or result.returncode == 0, result.stderr.decode()
    return result


def committed(folder, files):
    """Commits the files and all else that is in the folder, which becomes a repository if it is none."""
    root = write(folder, {"./": "", **files})
    git(root, "init")
    git(root, "add", "--all")
    git(root, "commit", "--allow-empty", "--message", "Files")
    return root
