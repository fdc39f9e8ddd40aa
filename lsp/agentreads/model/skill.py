"""Skills as one agent finds and reads them."""

from __future__ import annotations

from agentreads.files.memo import by_identity
from agentreads.files.source import Source
from agentreads.model.activation import Scope
from agentreads.model.plugin import Plugin
from agentreads.model.usage import Usage
from agentreads.records import Enum, NamedTuple

SKILL_FILE = "SKILL.md"
HIDE_KEY = "disable-model-invocation"
TOOLS_KEY = "allowed-tools"


class SkillDefectKind(Enum):
    UNREADABLE = "unreadable"
    NOT_UTF8 = "not-utf8"
    SYMLINK = "symlink"
    TOO_LARGE = "too-large"
    NO_FRONTMATTER = "no-frontmatter"
    BAD_FRONTMATTER = "bad-frontmatter"
    NO_NAME = "no-name"
    BAD_NAME = "bad-name"
    NO_DESCRIPTION = "no-description"
    LONG_DESCRIPTION = "long-description"
    BAD_DESCRIPTION = "bad-description"
    BAD_FIELD = "bad-field"  # The key in `detail` has a value of the wrong type.


class Effect(Enum):
    SKIPPED = "skipped"
    NO_FIELDS = "no-fields"  # Listed, but as if it had no frontmatter.
    STAND_IN = "stand-in"  # Listed with another text, or none, in the description's place.
    UNLISTED = "unlisted"  # Only the user can run it.
    CUT = "cut"
    NOT_RUN = "not-run"  # Listed, but refused when the user calls it.
    EXECUTED = "executed"  # The agent runs the frontmatter as a program. We do not, so its fields are unknown.
    TOLERATED = "tolerated"  # The agent's manual forbids it, and its loader does not mind.


class SkillDefect(NamedTuple):
    kind: SkillDefectKind
    effect: Effect = Effect.SKIPPED
    detail: str = ""
    offset: int | None = None
    usage: Usage | None = None
    is_by_line: bool = False  # From a reader that goes by lines, so an error in the YAML is not its cause.


@by_identity
class Reading(NamedTuple):
    """One SKILL.md, whatever other skills there are."""

    path: str  # As found.
    source: Source | None
    name: str
    description: str = ""  # As it would be listed.
    defects: tuple[SkillDefect, ...] = ()
    taken: str | None = None  # The value that the agent takes from the `description` field.
    is_hidden: bool = False
    body_start: int = 0
    size_limit: Usage | None = None
    is_inline: bool = False  # The text is a string in the manifest at `path`, so its offsets are not that file's.

    @property
    def is_skipped(self) -> bool:
        return bool(self.defects) and any(defect.effect is Effect.SKIPPED for defect in self.defects)


class SkillStatus(Enum):
    LISTED = "listed"
    NAME_ONLY = "name-only"  # Listed without its description, for want of room.
    HIDDEN = "hidden"  # The user can run it, but the model is not told of it.
    ON_DEMAND = "on-demand"  # Listed once a matching file is touched.
    OVER_BUDGET = "over-budget"
    SHADOWED = "shadowed"
    DISABLED = "disabled"
    UNTRUSTED = "untrusted"
    SKIPPED = "skipped"


class SkillRoot(NamedTuple):
    path: str
    is_users: bool = False


class Skill(NamedTuple):
    name: str
    description: str  # As the model sees it.
    status: SkillStatus
    reading: Reading | None = None  # None for a built-in skill.
    root: SkillRoot | None = None
    winner: Skill | None = None  # The skill that took its name.
    is_command: bool = False  # A Markdown file that the agent lists like a skill, and that needs no frontmatter.
    scope: Scope | None = None  # If it is listed only once a matching file is touched.
    plugin: Plugin | None = None
    is_undescribed: bool = False  # It is hidden only for want of a description.

    @property
    def path(self) -> str | None:
        return self.reading.path if self.reading else None

    @property
    def is_listed(self) -> bool:
        return self.status in (SkillStatus.LISTED, SkillStatus.NAME_ONLY)


@by_identity
class SkillSet(NamedTuple):
    skills: tuple[Skill, ...] = ()
    budget: str = ""  # The size of the listing's budget, in words.

    @property
    def paths(self) -> list[str]:
        """The real ones, of those that can be read."""
        return [skill.reading.source.path for skill in self.skills if skill.reading and skill.reading.source]

    @property
    def commands(self) -> list[tuple[str, Source]]:
        """The files of those that can be run, each with its path as found."""
        readings = (s.reading for s in self.skills if s.is_command and s.status is not SkillStatus.DISABLED)
        return [(each.path, each.source) for each in readings if each and each.source and not each.is_inline]


NO_SKILLS = SkillSet()
