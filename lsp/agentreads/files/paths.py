"""Arithmetic on absolute, normalised paths. Nothing here touches the disk."""

from __future__ import annotations

import os

SEP = os.sep
_FOLDS_CASE = os.name == "nt"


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
    return path.rpartition(SEP)[2]


def resolve(folder: str, path: str) -> str:
    """Join, and remove `.` and `..` as text, as Node's `path.resolve` does."""
    joined = os.path.normpath(os.path.join(folder, path))
    return joined[1:] if joined.startswith("//") else joined


def is_inside(path: str, folder: str) -> bool:
    """True for the folder itself too."""
    if _FOLDS_CASE:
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
    if path != folder and is_inside(path, folder):
        return path[len(folder) :].lstrip(SEP).replace(SEP, "/")
    try:
        return os.path.relpath(path, folder).replace(SEP, "/")
    except ValueError:  # Another drive.
        return path.replace(SEP, "/")


def shorten(path: str, folder: str, home: str | None = None) -> str:
    """For people: relative to the folder if under it, else to the home, else absolute."""
    if is_inside(path, folder):
        return relative(path, folder)
    if home and is_inside(path, home):
        return "~" if path == home else "~/" + relative(path, home)
    return path
