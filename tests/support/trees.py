"""Folders of files, written from a dictionary."""

import os
from pathlib import Path
from typing import NamedTuple

from tests.support.system import need_names

REPOSITORY = {".git/HEAD": ""}


class Link(NamedTuple):
    target: str


def write(root, files):
    """Values are text (written as it is, line ends and all), bytes, or a Link. A name that ends in / is a folder."""
    need_names(files)
    for name, content in files.items():
        path = Path(root, name)
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            path.symlink_to(content.target)
        elif not name.endswith("/"):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(os.path.realpath(root))


def move(old, new):
    """By way of a third name, since Wine ignores a rename that changes only case."""
    old.rename(old.with_name(f"{old.name}.moving")).rename(new)


def contents(root):
    """Every file's bytes and every link's target, by relative path."""
    paths = (path for path in sorted(Path(root).rglob("*")) if path.is_symlink() or path.is_file())
    return {p.relative_to(root).as_posix(): Link(os.readlink(p)) if p.is_symlink() else p.read_bytes() for p in paths}


def texts(root):
    """Every file's text, by relative path."""
    return {name: data.decode() for name, data in contents(root).items() if isinstance(data, bytes)}


def rule(fields):
    return f"---\n{fields}\n---\nBe brief.\n"


def skill(name, description="Does one thing.", more="", body="Do it.\n"):
    return f"---\nname: {name}\ndescription: {description}\n{more}---\n{body}"
