"""Arithmetic on absolute, normalised paths. Nothing here touches the disk."""

from __future__ import annotations

import os

SEP = os.sep
_IS_WINDOWS = os.name == "nt"
# Elsewhere these two are parts of a name. WSL and Cygwin store such a name on Windows with the same stand-ins.
_STAND_INS = str.maketrans("\\:", "\uf05c\uf03a")
_AS_WRITTEN = str.maketrans("\\\uf05c\uf03a", "/\\:")


def child(folder: str, name: str) -> str:
    """`name` may hold forward slashes, but no `..`."""
    if SEP != "/":
        name = name.replace("/", SEP)
    return folder + name if folder[-1] == SEP else folder + SEP + name


def parent(path: str) -> str:
    """The root of the file system is its own parent."""
    folder = path.rpartition(SEP)[0]
    return folder if len(folder) > 2 and SEP == "/" else os.path.dirname(path)


def name_of(path: str) -> str:
    """Also of a path that is written with forward slashes."""
    return (path.replace("/", SEP) if _IS_WINDOWS else path).rpartition(SEP)[2]


def has_drive(path: str) -> bool:
    """Whether it is absolute on Windows, by a drive's letter."""
    return path[1:3] in (":/", ":\\") and path[0].isascii() and path[0].isalpha()


def join(folder: str, path: str) -> str:
    """Where a path that is written in a file leads. Only `/` separates its names, on every system."""
    if _IS_WINDOWS:
        if has_drive(path):
            return path[0].upper() + path[1:]
        is_on_this_share = folder.startswith(SEP * 2) and is_inside(path, os.path.splitdrive(folder)[0])
        if not is_on_this_share:
            path = ("/" + path.lstrip("/") if path.startswith("//") else path).translate(_STAND_INS)
    elif folder and path[:1] != "/":
        return child(folder, path)
    return os.path.join(folder, path)


def resolve(folder: str, path: str) -> str:
    """Join, and remove `.` and `..` as text, as Node's `path.resolve` does."""
    joined = os.path.normpath(join(folder, path))
    return joined[1:] if joined.startswith("//") else joined


def is_inside(path: str, folder: str) -> bool:
    """True for the folder itself too."""
    if _IS_WINDOWS:
        path, folder = os.path.normcase(path), os.path.normcase(folder)
    size = len(folder)
    return path.startswith(folder) and (len(path) == size or path[size] == SEP or folder[-1] == SEP)


def chain(top: str | None, folder: str) -> list[str]:
    """The folders from `top` down to `folder`. Without a top, from the root of the file system."""
    folders = [folder]
    while folder != top and (above := parent(folder)) != folder:
        folders.append(folder := above)
    folders.reverse()
    return folders


def relative(path: str, folder: str) -> str:
    """With forward slashes, as imports, links and patterns are written."""
    if not _IS_WINDOWS and path.startswith(folder + "/"):
        return path[len(folder) :].lstrip("/")
    if path != folder and is_inside(path, folder):
        return _written(path[len(folder) :].lstrip(SEP))
    # Not by `os.path.relpath`, which on Windows drops final dots and takes `nul` for a device.
    path, folder = os.path.normpath(path), os.path.normpath(folder)
    for steps, above in enumerate(reversed(chain(None, folder))):
        if is_inside(path, above):
            below = _written(path[len(above) :].lstrip(SEP))
            return "/".join([".."] * steps + ([below] if below else [])) or "."
    return _written(path)  # Another drive.


def _written(path: str) -> str:
    return path.translate(_AS_WRITTEN) if _IS_WINDOWS else path


def shorten(path: str, folder: str, home: str | None = None) -> str:
    """For people: relative to the folder if under it, else to the home, else absolute."""
    if is_inside(path, folder):
        return relative(path, folder)
    if home and is_inside(path, home):
        return "~" if path == home else "~/" + relative(path, home)
    return path
