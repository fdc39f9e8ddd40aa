"""Bad usage."""

USAGE_ERROR = 2


class UsageError(Exception):
    """Each argument is one line for the user."""
