"""A case's tree on disk, for as long as one run needs it."""

import contextlib
import os
import shutil
import tempfile

from .. import case_format


@contextlib.contextmanager
def built(case):
    """Yields (root, cwd, home). A case with a `checkout` starts in a copy of that folder."""
    with tempfile.TemporaryDirectory() as scratch:
        root = os.path.realpath(scratch)
        if "checkout" in case:
            shutil.copytree(case["checkout"], os.path.join(root, case["cwd"]), symlinks=True)
        case_format.build(case, root)
        yield root, os.path.join(root, case["cwd"]), os.path.join(root, case["home"])
