"""A case's tree on disk, for as long as one run needs it."""

import contextlib
import os
import tempfile

from .. import case_format


@contextlib.contextmanager
def built(case):
    """Yields (root, cwd, home)."""
    with tempfile.TemporaryDirectory() as scratch:
        root = os.path.realpath(scratch)
        case_format.build(case, root)
        yield root, os.path.join(root, case["cwd"]), os.path.join(root, case["home"])
