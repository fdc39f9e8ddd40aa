"""System calls that ignore case and Unicode form, as macOS's do. As a script, it runs the command on them."""

import builtins
import os
import sys
import unicodedata

_lstat, _listdir = os.lstat, os.listdir
_CALLS = ("lstat", "stat", "scandir", "listdir", "open", "readlink", "access", "chmod", "unlink")


def _key(name):
    return unicodedata.normalize("NFD", name.casefold())


def _found(path):
    if not isinstance(path, str | os.PathLike):
        return path
    try:
        _lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        folder, name = os.path.split(os.fspath(path))
        if folder == os.fspath(path):
            return path
        folder = _found(folder) if folder else folder
        try:
            name = next((other for other in _listdir(folder or ".") if _key(other) == _key(name)), name)
        except OSError:
            return path
        return os.path.join(folder, name)
    except (OSError, ValueError):
        pass
    return path


def _finding(call):
    return lambda path=".", *arguments, **options: call(_found(path), *arguments, **options)


def install(replace=setattr):
    for name in _CALLS:
        replace(os, name, _finding(getattr(os, name)))
    replace(builtins, "open", _finding(open))


if __name__ == "__main__":
    from agentreads.cli.main import run

    install()
    if typed := os.environ.get("TYPED_FOLDER"):  # Windows and FUSE give the working folder back as it was typed.
        os.getcwd = lambda: typed
    sys.exit(run())
