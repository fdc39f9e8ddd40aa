"""A platform's package, outside VS Code."""

import os
from zipfile import ZipFile

from tests.editors.places import package

ISOLATED = ("-I", "-S", "-X", "utf8")  # As the extension starts it.
# Runs in the package's Python. The watchers' modules are those that the server imports late on this system.
IMPORT_EVERYTHING = """\
import importlib, pkgutil, sys
sys.path.insert(0, sys.argv[1])
import agentreads
watcher = {"win32": "read_directory_changes", "darwin": "fsevents", "linux": "inotify_c"}[sys.platform]
names = [module.name for module in pkgutil.walk_packages(agentreads.__path__, "agentreads.")]
for name in [*names, "watchdog.observers." + watcher]:
    if not name.endswith("__main__"):
        importlib.import_module(name)
"""


def unpack(target, folder):
    """Gives `bundled/`. As VS Code does, it keeps each file's mode and not its time."""
    with ZipFile(package(target)) as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, folder), entry.external_attr >> 16)
    return folder / "extension/bundled"


def python_in(bundled, target):
    return bundled / ("python/python.exe" if target.startswith("win32") else "python/bin/python3")
