"""The files that an agent looks for in a project's folder, by their paths alone."""

from __future__ import annotations

from agentreads.records import Enum, NamedTuple


class Role(Enum):
    CONTEXT = "context"  # Has a fixed name.
    RULE = "rule"  # A context file of any name, in a folder of such.
    SKILL = "skill"
    COMMAND = "command"
    SUBAGENT = "subagent"
    MANIFEST = "manifest"
    SETTINGS = "settings"


class Format(Enum):
    MARKDOWN = "markdown"
    JSON = "json"
    JSONC = "jsonc"  # JSON in which the agent allows comments, whatever its suffix.
    TOML = "toml"


class RuleKey(NamedTuple):
    """A key that the agent reads in a rule's frontmatter."""

    name: str
    meaning: str  # Markdown.
    values: tuple[tuple[str, str], ...] = ()  # As written, each with its meaning.
    holds_globs: bool = False


class FilePattern(NamedTuple):
    """`glob` starts at a project's folder. It is a plain path, or `FOLDER/*SUFFIX`, `FOLDER/**/*SUFFIX` or
    `FOLDER/**/NAME`. So is each near miss: a wrong suffix or folder, which the agent passes over in silence.
    """

    role: Role
    glob: str
    format: Format = Format.MARKDOWN
    near_misses: tuple[str, ...] = ()
    keys: tuple[RuleKey, ...] = ()

    @property
    def mark(self) -> str:
        """The file or the folder that is there if anything matches."""
        return fixed_part(self.glob)

    def meant_by(self, path: str) -> str | None:
        """If the relative path is a near miss, the path that would match."""
        miss = next((miss for miss in self.near_misses if glob_matches(miss, path)), None)
        if miss is None or glob_matches(self.glob, path):
            return None
        if "*" not in self.glob:
            return self.glob
        below = path[len(fixed_part(miss)) :].lstrip("/") if "*" in miss else path.rpartition("/")[2]
        stem = below.removesuffix(_ending(miss)) if "*" in miss else below.rpartition(".")[0] or below
        return f"{self.mark}/{stem}{_ending(self.glob)}"


def context(*paths: str) -> tuple[FilePattern, ...]:
    return tuple(FilePattern(Role.CONTEXT, path) for path in paths)


def settings(form: Format, *paths: str) -> tuple[FilePattern, ...]:
    return tuple(FilePattern(Role.SETTINGS, path, form) for path in paths)


def fixed_part(glob: str) -> str:
    """Up to the first wildcard."""
    return glob.partition("*")[0].rstrip("/")


def glob_matches(glob: str, path: str) -> bool:
    """For a relative path with forward slashes."""
    folder, star, _ = glob.partition("*")
    if not star:
        return path == glob
    is_deep_enough = "**" in glob or "/" not in path[len(folder) :]
    return path.startswith(folder) and path.endswith(_ending(glob)) and is_deep_enough


def _ending(glob: str) -> str:
    return glob.rpartition("*")[2]
