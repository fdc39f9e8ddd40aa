"""What became of a file, an import or a skill: a word for a table, and the reason in a few more."""

from __future__ import annotations

from agentreads.files.paths import is_inside, relative, shorten
from agentreads.model.activation import Trigger
from agentreads.model.agent import Agent
from agentreads.model.document import Import, ImportOutcome
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import Effect, Skill, SkillDefectKind, SkillStatus
from agentreads.model.subagent import Subagent, SubagentStatus
from agentreads.model.usage import Usage
from agentreads.records import Enum, NamedTuple
from agentreads.text.wording import excerpt, printable

_MAX_LEVELS_UP = 3


class State(Enum):
    LOADED = "loaded"
    CUT = "cut"  # Only a part arrives.
    IDLE = "idle"  # Nothing arrives, as the author or the agent means it.
    FAILED = "failed"  # Nothing arrives, and the author would not expect that.


class Fate(NamedTuple):
    state: State
    word: str
    reason: str = ""


LOADED = Fate(State.LOADED, "loaded")
PAST_THE_CUT = Fate(State.FAILED, "cut", "it lies past the size limit")
OWN_SCOPE = Fate(State.IDLE, "on demand", "it waits for its own `paths`")

_REPEATED = Fate(State.IDLE, "repeated", "its text is already there")
_EMPTY = Fate(State.IDLE, "empty", "it has no text")
_LINK = Fate(State.FAILED, "refused", "it is a symbolic link")
_UNTRUSTED = Fate(State.IDLE, "untrusted", "the project is not trusted")
_NEEDS_APPROVAL = Fate(State.IDLE, "asks first", "it is outside the folder where the agent starts")
_ON_DEMAND = Fate(State.IDLE, "on demand", "it waits until a matching file is touched")

_WAITING = {
    Trigger.DESCRIPTION: Fate(State.IDLE, "on request", "the model may ask for it, having seen its description"),
    Trigger.MANUAL: Fate(State.IDLE, "manual", "it waits until the user mentions it"),
}
_FILES = {
    FileOutcome.SYMLINK: _LINK,
    FileOutcome.UNREADABLE: Fate(State.FAILED, "unreadable"),
    FileOutcome.NEEDS_APPROVAL: _NEEDS_APPROVAL,
    FileOutcome.ALREADY_LOADED: _REPEATED,
    FileOutcome.EMPTY: _EMPTY,
    FileOutcome.EXCLUDED: Fate(State.IDLE, "excluded"),
    FileOutcome.UNTRUSTED: _UNTRUSTED,
}
_IMPORTS = {
    ImportOutcome.LOADED: LOADED,
    ImportOutcome.MISSING: Fate(State.FAILED, "missing"),
    ImportOutcome.OUTSIDE: Fate(State.FAILED, "refused", "it is outside the folder that imports must stay in"),
    ImportOutcome.NEEDS_APPROVAL: _NEEDS_APPROVAL,
    ImportOutcome.SYMLINK: _LINK,
    ImportOutcome.CYCLE: Fate(State.IDLE, "cycle", "it leads back to a file that imports this one"),
    ImportOutcome.TOO_DEEP: Fate(State.FAILED, "too deep"),
    ImportOutcome.UNREADABLE: Fate(State.FAILED, "unreadable"),
    ImportOutcome.DIRECTORY: Fate(State.FAILED, "not a file", "it is a folder"),
    ImportOutcome.ALREADY_LOADED: _REPEATED,
    ImportOutcome.EXCLUDED: Fate(State.IDLE, "excluded"),
    ImportOutcome.EMPTY: _EMPTY,
}
_SKILLS = {
    SkillStatus.LISTED: Fate(State.LOADED, "listed"),
    SkillStatus.NAME_ONLY: Fate(State.CUT, "name only", "the listing has no room for its description"),
    SkillStatus.HIDDEN: Fate(State.IDLE, "hidden", "the user can run it, but the model is not told of it"),
    SkillStatus.ON_DEMAND: _ON_DEMAND,
    SkillStatus.DISABLED: Fate(State.IDLE, "disabled", "the agent's settings turn it off"),
    SkillStatus.UNTRUSTED: _UNTRUSTED,
}
_DEFECTS = {
    SkillDefectKind.UNREADABLE: "it cannot be read",
    SkillDefectKind.NOT_UTF8: "it is not UTF-8",
    SkillDefectKind.SYMLINK: "it is a symbolic link",
    SkillDefectKind.TOO_LARGE: "it is too large",
    SkillDefectKind.NO_FRONTMATTER: "it has no frontmatter",
    SkillDefectKind.BAD_FRONTMATTER: "its frontmatter does not parse",
    SkillDefectKind.NO_NAME: "it has no name",
    SkillDefectKind.BAD_NAME: "its name is not valid",
    SkillDefectKind.NO_DESCRIPTION: "it has no description",
    SkillDefectKind.LONG_DESCRIPTION: "its description is too long",
    SkillDefectKind.BAD_DESCRIPTION: "its description is not valid",
    SkillDefectKind.BAD_FIELD: "a field has a value of the wrong type",
}


def of_file(load: Load, file: ContextFile) -> Fate:
    usage = file.usage
    if file.is_loaded:
        return Fate(State.CUT, "cut", _overflow(usage)) if usage and usage.is_over else LOADED
    if file.outcome is FileOutcome.ON_DEMAND:
        return _WAITING.get(file.activation.trigger, _ON_DEMAND)
    if file.outcome is FileOutcome.SHADOWED:
        return Fate(State.IDLE, "shadowed", f"{name_from(load.launch, file.winner)} is read instead")
    if file.outcome is FileOutcome.DROPPED:
        return Fate(State.FAILED, "dropped", f"the files together are over {_limit(load.total or usage)}")
    if file.outcome is FileOutcome.TOO_LARGE:
        return Fate(State.FAILED, "skipped", f"it is over {_limit(usage)}")
    return _explained(_FILES[file.outcome], file.reason)


def of_import(agent: Agent, item: Import) -> Fate:
    reason = item.reason
    if item.outcome is ImportOutcome.TOO_DEEP and agent.importing:
        reason = f"imports stop after {agent.importing.max_depth} levels"
    elif item.outcome is ImportOutcome.MISSING and item.is_rewritten:
        reason = "an error takes its place in the text"
    return _explained(_IMPORTS[item.outcome], reason)


def of_skill(load: Load, skill: Skill) -> Fate:
    defects = skill.reading.defects if skill.reading else ()
    causes = {defect.effect: _DEFECTS[defect.kind] for defect in reversed(defects)}
    if skill.status is SkillStatus.SKIPPED:
        return Fate(State.FAILED, "skipped", causes.get(Effect.SKIPPED, ""))
    if skill.status is SkillStatus.OVER_BUDGET:
        return Fate(State.FAILED, "not listed", f"the listing is full at {load.skills.budget or 'its limit'}")
    if skill.is_undescribed:
        return Fate(State.FAILED, "not listed", "in a plugin, it needs a description")
    if skill.winner:
        return Fate(State.IDLE, "shadowed", f"{skill_place(load.launch, skill.winner)} has its name")
    if skill.status is SkillStatus.LISTED and Effect.CUT in causes:
        return Fate(State.CUT, "cut", causes[Effect.CUT])
    fate = _SKILLS[skill.status]
    issue = next((causes[e] for e in (Effect.NO_FIELDS, Effect.STAND_IN, Effect.NOT_RUN) if e in causes), "")
    return fate._replace(state=State.CUT, reason=f"but {issue}") if issue and fate.state is State.LOADED else fate


def of_subagent(launch: Launch, subagent: Subagent) -> Fate:
    defects = subagent.definition.defects if subagent.definition else ()
    if subagent.status is SubagentStatus.SKIPPED:
        return Fate(State.FAILED, "skipped", defects[0].reason)
    if subagent.status is SubagentStatus.DENIED:
        return Fate(State.IDLE, "denied", "a deny rule in the agent's settings names it")
    if subagent.winner:
        return Fate(State.IDLE, "shadowed", f"{name_from(launch, subagent.winner)} has its name")
    return Fate(State.CUT, "listed", f"but {defects[0].reason}") if defects else Fate(State.LOADED, "listed")


def name_from(launch: Launch, path: str) -> str:
    """A path as someone who stands in the launch's folder would write it."""
    home = launch.host.home
    near = relative(path, launch.cwd)
    is_agents_own = home is not None and is_inside(path, home) and relative(path, home).startswith(".")
    if is_inside(path, launch.cwd) or not (is_agents_own or near.count("../") > _MAX_LEVELS_UP):
        return printable(near)
    return printable(shorten(path, launch.cwd, home))


def skill_place(launch: Launch, skill: Skill) -> str:
    return name_from(launch, skill.path) if skill.path else "a built-in skill"


def _explained(fate: Fate, reason: str) -> Fate:
    return fate._replace(reason=fate.reason or excerpt(reason, 200))


def _overflow(usage: Usage) -> str:
    return f"{usage.amount(usage.used - usage.limit)} over {_limit(usage)}"


def _limit(usage: Usage | None) -> str:
    return f"the limit of {usage.amount(usage.limit)}" if usage else "the limit"
