"""What keeps a command from doing its work, in one line."""

from __future__ import annotations

import errno
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agentreads.analysis.internal_errors import InternalError

TROUBLE = 2  # The exit code. 1 is for findings.
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EAGAIN)


class UsageError(Exception):
    """Each argument is one line for the user."""


def require_working_folder() -> None:
    try:
        os.getcwd()
    except FileNotFoundError:
        raise UsageError("the working folder no longer exists") from None


def is_output_error(error: Exception) -> bool:
    return isinstance(error, BrokenPipeError) or (isinstance(error, OSError) and error.errno in _WRITE_ERRORS)


def reason(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def summary(errors: list[InternalError]) -> str:
    first = errors[0]
    others = len({error.work for error in errors}) - 1
    more = f", and in {others} more {'place' if others == 1 else 'places'}" if others else ""
    return f"internal error in {first.work} ({first.cause}){more}. The result is incomplete. Please report this bug"
