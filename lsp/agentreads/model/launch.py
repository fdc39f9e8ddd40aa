"""How an agent is started."""

from __future__ import annotations

import os

from agentreads.files.paths import chain, child, is_inside, parent, relative
from agentreads.records import Enum, NamedTuple

# Where a checkout is taken to lie when it is judged alone. Listings count the length of paths.
FIXED_CHECKOUT = "/home/user/project"


class Host(NamedTuple):
    """The machine around a repository."""

    home: str | None  # None: no file is read from a home.
    variables: tuple[tuple[str, str], ...] = ()  # Those of the agents' own that are set.
    ceiling: str | None = None  # No file is loaded from above this folder.

    def variable(self, name: str) -> str | None:
        return next((value for key, value in self.variables if key == name and value), None)

    def folder(self, variable: str, under_home: str) -> str | None:
        """An agent's own folder: what its variable names, if that is absolute, else its place in the home."""
        named = self.variable(variable)
        if named and os.path.isabs(named):
            return os.path.normpath(named)
        return child(self.home, under_home) if self.home else None

    def chain(self, top: str | None, folder: str) -> list[str]:
        """The folders from `top` down to `folder`, less those above the ceiling."""
        if self.ceiling and (top is None or is_inside(self.ceiling, top)):
            top = self.ceiling
        return chain(top, folder)

    def above(self, folder: str) -> str | None:
        """The next folder of a walk to the root of the file system."""
        higher = parent(folder)
        return None if folder in (higher, self.ceiling) else higher

    def listed_path(self, path: str) -> str:
        if self.ceiling and is_inside(path, self.ceiling):
            return f"{FIXED_CHECKOUT}/{relative(path, self.ceiling)}"
        return path


class Trust(Enum):
    GRANTED = "granted"  # Whatever the agent's own settings say.
    AS_CONFIGURED = "as configured"  # Granted, unless the agent's own settings decide.
    REFUSED = "refused"


class Touch(NamedTuple):
    folder: str
    file: str | None  # None: some ordinary file in the folder.


class Launch(NamedTuple):
    cwd: str  # A real path.
    host: Host
    trust: Trust = Trust.GRANTED
    touches: tuple[Touch, ...] = ()
    plugins: tuple[str, ...] = ()  # Folders that are named to the agent as plugins.
