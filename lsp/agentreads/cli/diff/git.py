"""Asking git, with plumbing that only reads: no hook, filter or fetch runs, and the index is not refreshed."""

from __future__ import annotations

import os
import shutil
import subprocess
from typing import NamedTuple

from agentreads.cli.errors import UsageError
from agentreads.files.paths import is_inside
from agentreads.text.wording import excerpt

_PROGRAM = "git.exe" if os.name == "nt" else "git"
_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "protocol.allow=never")
_VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}


class Item(NamedTuple):
    mode: str
    object_id: str
    is_sparse: bool = False  # A sparse checkout may leave it out.


class Git:
    """Paths are relative to the root, with forward slashes. Every failure is a UsageError."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._program = _installed_git(root)
        self._reader: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Git:
        return self

    def __exit__(self, *_: object) -> None:
        if self._reader:
            self._reader.communicate()

    def range(self, written: str) -> tuple[str, str | None]:
        """The commits of `A`, `A..B` or `A...B`, as `git diff` takes them. None stands for the working tree."""
        first, dots, last = written.partition("..." if "..." in written else "..")
        if not dots or written.startswith(":/"):
            return self.commit(written), None
        old, new = self.commit(first or "HEAD"), self.commit(last or "HEAD")
        if dots == "..":
            return old, new
        try:
            return self._run("merge-base", old, new).strip(), new
        except UsageError:
            raise UsageError(f"{excerpt(written)}: this clone has no commit that the two share") from None

    def commit(self, revision: str) -> str:
        self._run("rev-parse", "--git-dir")  # Tells a repository that git refuses from a wrong revision.
        try:
            # In two steps, as `:/text` would take a suffix for part of its text.
            found = self._run("rev-parse", "--verify", "--end-of-options", revision).strip()
            commit = self._run("rev-parse", "--verify", "--end-of-options", f"{found}^{{commit}}").strip()
        except UsageError:
            commit = ""
        if not commit.isalnum():
            is_shallow = self._run("rev-parse", "--is-shallow-repository").strip() == "true"
            advice = ". The clone is shallow: fetch it first" if is_shallow else ""
            raise UsageError(f"{excerpt(revision)}: no such commit in this repository{advice}")
        return commit

    def tree(self, commit: str) -> dict[str, Item]:
        rows = self._rows("ls-tree", "-r", "-z", "--full-tree", commit)
        return {path: Item(mode, object_id) for (mode, _, object_id), path in rows}

    def index(self) -> dict[str, Item]:
        rows = self._rows("ls-files", "-z", "--stage", "-t")
        return {path: Item(mode, object_id, tag == "S") for (tag, mode, object_id, _), path in rows}

    def ignored(self) -> list[str]:
        """Untracked and ignored. A folder that is ignored as a whole stands for all that is in it."""
        listed = self._run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        return [path.removesuffix("/") for path in listed.split("\0")[:-1]]

    def blob(self, object_id: str) -> bytes | None:
        """None if this clone does not have it."""
        reader = self._reader = self._reader or self._start("cat-file", "--batch", errors=subprocess.DEVNULL)
        assert reader.stdin is not None
        assert reader.stdout is not None
        try:
            reader.stdin.write(f"{object_id}\n".encode())
            reader.stdin.flush()
        except OSError:  # Some versions of git exit at the first object that they may not fetch.
            return None
        header = reader.stdout.readline().split()
        return reader.stdout.read(int(header[2]) + 1)[:-1] if len(header) == 3 else None

    def _rows(self, *arguments: str) -> list[tuple[list[str], str]]:
        rows = (row.partition("\t") for row in self._run(*arguments).split("\0")[:-1])
        return [(fields.split(), path) for fields, _, path in rows]

    def _run(self, *arguments: str) -> str:
        process = self._start(*arguments, errors=subprocess.PIPE)
        output, errors = process.communicate()
        if process.returncode:
            said = errors.decode("utf-8", "replace").strip().partition("\n")[0]
            raise UsageError(f"git {arguments[0]} failed: {said.removeprefix('fatal: ')}")
        return os.fsdecode(output)

    def _start(self, *arguments: str, errors: int) -> subprocess.Popen[bytes]:
        command, pipe = (self._program, *_OPTIONS, *arguments), subprocess.PIPE
        try:
            environment = {**os.environ, **_VARIABLES}
            return subprocess.Popen(command, cwd=self.root, env=environment, stdin=pipe, stdout=pipe, stderr=errors)
        except OSError as error:
            raise UsageError(f"diff needs git, which cannot be run: {error.strerror}") from None


def _installed_git(root: str) -> str:
    """Never the repository's own. Windows looks in the working folder first, and so does a relative entry of PATH."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        program = shutil.which(os.path.join(folder, _PROGRAM))
        if program and not any(is_inside(os.path.realpath(path), root) for path in (folder, program)):
            return program
    raise UsageError("diff needs git, which cannot be run: it is not on PATH, outside this repository")
