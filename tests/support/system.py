"""What this system cannot do. A test that needs it is skipped, with the reason."""

import ctypes
import os
import re
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

IS_WINDOWS = sys.platform == "win32"
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\\\x00-\x1f]|[^.][. ]+$|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)', re.I)


def not_on_windows(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=reason)


only_on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="it tests Windows itself")


@cache
def makes_links():
    """Windows needs a privilege for it. Wine 8 reports success, and makes nothing."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            os.symlink("target", link := Path(folder, "link"))
        except OSError:
            return False
        return link.is_symlink()


@cache
def ignores_case():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a").touch()
        return Path(folder, "A").exists()


def is_wine():
    return IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def need_exact_case():
    if ignores_case():
        pytest.skip("this file system ignores case, so the agent finds the file")


def skipping(reason):
    """A stand-in for a function that the system lacks."""
    return lambda *_, **__: pytest.skip(reason)


def patiently(change, *arguments, **options):
    """A change to a folder. Windows refuses it while any program looks inside, so there it is retried, as git does."""
    for pause in (0.001, 0.01, 0.02, 0.04, 0.1, 0.5, 2) if IS_WINDOWS else ():
        with suppress(OSError):
            return change(*arguments, **options)
        time.sleep(pause)
    return change(*arguments, **options)


def need_git():
    if IS_WINDOWS and not shutil.which("git"):  # Elsewhere, that is a fault of the set-up.
        pytest.skip("this Windows has no git")


def need_names(paths):
    """The paths of one tree, with forward slashes."""
    parts = [path.rstrip("/").split("/") for path in paths]
    if IS_WINDOWS and any(_NOT_ON_WINDOWS.search(name) for names in parts for name in names):
        pytest.skip("Windows allows no such file name")
    spellings = {"/".join(names[: count + 1]) for names in parts for count in range(len(names))}
    if len({path.lower() for path in spellings}) < len(spellings) and ignores_case():
        pytest.skip("two names differ only in case, which this file system ignores")
