"""Which paths Windows may be asked about, and how to spell them so that it takes each name as it is.

To look at a share is a network access, and sends the user's credentials to its host. So a share that only a
repository names is out of reach.
"""

from __future__ import annotations

import ntpath
import os

_LITERAL = "\\\\?\\"  # Turns off Win32's rules: final dots and spaces, devices such as `nul`, and the length limit.
_LITERAL_SHARE = _LITERAL + "UNC\\"
_admitted: set[str] = set()


def admit(path: str) -> None:
    """The user has named this path, so its share, if it has one, is in reach."""
    _admitted.add(_drive(path))


def literal(path: str) -> str | None:
    """An absolute path, for a system call. None for a device, a file's stream, or a share that is out of reach."""
    drive, rest = ntpath.splitdrive(ntpath.normpath(path))
    if ":" in rest:
        return None
    if len(drive) == 2 and drive[1] == ":" and rest.startswith("\\"):
        return _LITERAL + drive + rest
    is_share = drive.startswith("\\\\") and not drive.startswith((_LITERAL, "\\\\.\\"))
    return _LITERAL_SHARE + drive[2:] + (rest or "\\") if is_share and _is_in_reach(drive.lower()) else None


def plain(path: str) -> str:
    """The usual spelling of a path that the system gives in the literal form."""
    if path.upper().startswith(_LITERAL_SHARE):
        return "\\\\" + path[len(_LITERAL_SHARE) :]
    return path[len(_LITERAL) :] if path.startswith(_LITERAL) and path[5:6] == ":" else path


def is_volume(target: str) -> bool:
    """A disk that is mounted in a folder looks like a junction with such a target."""
    return target.startswith(_LITERAL + "Volume{")


def _is_in_reach(share: str) -> bool:
    """The environment is the user's word too: it names the home, and the agents' own folders."""
    return share in _admitted or any(_drive(value) == share for value in os.environ.values())


def _drive(path: str) -> str:
    return ntpath.splitdrive(plain(path).replace("/", "\\"))[0].lower()
