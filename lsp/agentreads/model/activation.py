"""When a context file reaches the model: always, by globs, by its description, or by hand."""

from __future__ import annotations

from collections.abc import Callable

from agentreads.files.memo import by_identity
from agentreads.files.paths import is_inside, relative
from agentreads.files.snapshot import Snapshot
from agentreads.records import Enum, NamedTuple
from agentreads.text.spans import Span


@by_identity
class GlobDialect(NamedTuple):
    """How one agent matches. `matches` gets a scope's globs together, and a relative path with forward slashes."""

    name: str  # As in "patterns follow ...".
    matches: Callable[[Snapshot, tuple[str, ...], str], bool]


class Glob(NamedTuple):
    text: str  # As the agent reads it.
    span: Span  # Where it is written, or failing that, its key.


class Scope(NamedTuple):
    """The globs of one rule, skill or setting."""

    path: str  # The real file that they are written in.
    globs: tuple[Glob, ...]
    dialect: GlobDialect
    bases: tuple[str, ...]  # The folders that they start from. A match from any one counts.
    found: tuple[str, ...] | None = None  # What the agent's own search found, ignored files included.

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple([glob.text for glob in self.globs])

    def matches(self, fs: Snapshot, path: str) -> bool:
        bases = (base for base in self.bases if path != base and is_inside(path, base))
        return any(self.dialect.matches(fs, self.texts, relative(path, base)) for base in bases)

    def only(self, glob: Glob) -> Scope:
        return self._replace(globs=(glob,))


class Trigger(Enum):
    ALWAYS = "always"
    GLOBS = "globs"  # Once a matching file is touched.
    DESCRIPTION = "description"  # If the model asks for it, having seen the description.
    MANUAL = "manual"  # If the user mentions it.


class Activation(NamedTuple):
    trigger: Trigger
    scope: Scope | None = None  # With GLOBS.
    description: str = ""


ALWAYS = Activation(Trigger.ALWAYS)
