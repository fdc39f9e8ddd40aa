"""A case's tree on disk, for as long as one run needs it."""

import contextlib
import os
import shutil
import tempfile

from .. import case_format


@contextlib.contextmanager
def _folder():
    """Not `tempfile`'s name, whose underscores can be emphasis in an import that holds the path."""
    path = os.path.join(os.path.realpath(tempfile.gettempdir()), f"tree{os.urandom(5).hex()}")
    os.mkdir(path, 0o700)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


@contextlib.contextmanager
def built(case):
    """Yields (root, cwd, home). A case with a `checkout` starts in a copy of that folder."""
    with _folder() as root:
        if "checkout" in case:
            shutil.copytree(case["checkout"], os.path.join(root, case["cwd"]), symlinks=True)
        case_format.build(case, root)
        yield root, os.path.join(root, case["cwd"]), os.path.join(root, case["home"])
