"""Skills that are fine by themselves, and lose out to others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import count as counting

from agentreads.authoring.skill_edits import MAX_NAME, can_edit, portable, set_name
from agentreads.authoring.skill_text import SkillText
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, name_of, parent
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import body_of, folder_name
from agentreads.loading.what_if import if_skill_held
from agentreads.model.finding import Fix, Move, Place, Severity
from agentreads.model.skill import Reading, Skill, SkillSet, SkillStatus
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import collapse
from agentreads.text.spans import apply_edits
from agentreads.text.wording import count, excerpt

_MAX_RELATED = 200
_LEFT_OUT = (SkillStatus.OVER_BUDGET, SkillStatus.NAME_ONLY)
_TELLING_WORDS, _SHARED_BY_VARIANTS = 20, 0.7


def _text_of(skill: Skill | None) -> SkillText | None:
    reading = skill.reading if skill and not skill.is_command else None
    return SkillText.of(reading.path, reading.source) if reading and reading.source else None


DUPLICATE = Rule(
    "skill-name-duplicate",
    Severity.ERROR,
    """The skill loses its name to another, and is never listed or run.

    The winner is a related location. Across roots it is info if one of the two is the user's own, and a hint if this
    skill is a copy of the winner. Codex lists both. In a plugin, where a command wins over a skill, it is a warning.

    Copilot CLI, Cursor and OpenCode read other agents' roots too. For them a variant of the winner in another root, as
    installers write one for each agent, counts as a copy. In OpenCode chance picks the winner, which is a warning.

    Fix: a free name (unsafe).
    """,
)


@DUPLICATE.on(SkillSet)
def _duplicate(context: Context, skills: SkillSet) -> Iterator[Problem]:
    taken: set[str] = set()
    for skill in skills.skills:
        winner = skill.winner
        if winner is None or winner.path is None or (loser := _text_of(skill)) is None:
            continue
        winning = context.fs.identity(winner.path)
        if winning == loser.path:
            continue
        taken = taken or {other.name for other in skills.skills}
        severity = _severity(context, skill, winner, loser)
        link = f", a link to {context.short(winning)}," if winning != winner.path else ""
        taker = f'{context.short(winner.path)}{link} has taken the name "{excerpt(skill.name)}"'
        sentence = f"{_when_started_for(context, winner, loser)}{WHO} never list{S} this skill: {taker}."
        if context.agent.skills and context.agent.skills.namesakes_race:
            if collapse(context.fs.text(winning)) == collapse(loser.source.text):
                continue
            sentence = f"{WHO} list{S} either this skill or its namesake {context.short(winner.path)}, by chance."
            severity = min(severity, Severity.WARNING)
        text = _text_of(winner)
        related = (Place(winning, text.span_of("name") if text else context.top(winning), "This skill wins"),)
        fixes = _free_name(context, loser, skill.name, taken) if severity >= Severity.WARNING else ()
        yield Problem(loser.path, loser.span_of("name"), (sentence,), fixes, severity, related=related)


def _when_started_for(context: Context, winner: Skill, loser: SkillText) -> str:
    """A subfolder's skill wins only there."""
    folder = parent(parent(winner.root.path)) if winner.root and not (winner.root.is_users or winner.plugin) else None
    return f"Started in {context.short(folder)}, " if folder and not is_inside(loser.found_as, folder) else ""


def _severity(context: Context, skill: Skill, winner: Skill, loser: SkillText) -> Severity:
    if skill.plugin:
        return Severity.WARNING
    if skill.root == winner.root:
        return Severity.ERROR
    if collapse(context.fs.text(winner.path or "")) == collapse(loser.source.text):
        return Severity.HINT
    if context.agent.skills and context.agent.skills.borrows_roots and _is_variant(skill, winner):
        return Severity.HINT
    return Severity.INFO if any(s.root and s.root.is_users for s in (skill, winner)) else Severity.ERROR


def _is_variant(one: Skill, other: Skill) -> bool:
    """Most words of the bodies are shared. A short body proves little, so then the descriptions must be equal."""
    if not (one.reading and other.reading):
        return False
    first, second = (set(body_of(reading).split()) for reading in (one.reading, other.reading))
    shared = len(first & second)
    is_telling = shared >= _TELLING_WORDS or one.reading.description == other.reading.description
    return is_telling and shared >= _SHARED_BY_VARIANTS * max(len(first), len(second))


def _free_name(context: Context, skill: SkillText, name: str, taken: set[str]) -> tuple[Fix, ...]:
    folder = parent(skill.path)
    stem = portable(name)[: MAX_NAME - 6].rstrip("-") or "skill"
    numbered = (f"{stem}-{number}" for number in counting(2))
    own = portable(folder_name(skill.found_as))
    free = own if own and own not in taken else next(n for n in numbered if n not in taken)
    taken.add(free)
    if not can_edit(skill) or context.agent.skills is None:
        return ()
    edit = set_name(skill, free)
    goes_by_folder = if_skill_held(context.agent, skill.path, apply_edits(skill.source.text, [edit])).name != free
    moved = child(parent(folder), free)
    moves = (Move(folder, moved),) if name_of(folder) == name and not context.fs.entry(moved).exists else ()
    if skill.found_as != skill.path:
        moves = ()  # Moving the folder would break the link to it.
    if goes_by_folder and not moves:
        return ()
    return (Fix(f"Name it {free}", False, (edit,), moves if goes_by_folder else (), stands_alone=True),)


OVERRIDES_BUILTIN = Rule(
    "skill-overrides-builtin",
    Severity.INFO,
    """The skill replaces one that is built into the agent.

    Radian's are `init`, `review` and `theme-import`; Claude Code and Gemini CLI have their own. If that is not meant,
    choose another name. A name of several words, such as `skill-creator`, is seldom taken by chance: that is a hint
    for an agent that is only traced.
    """,
)


@OVERRIDES_BUILTIN.on(SkillSet)
def _overrides_builtin(context: Context, skills: SkillSet) -> Iterator[Problem]:
    for skill in skills.skills:
        if skill.reading is None and (winner := _text_of(skill.winner)):
            sentence = f'In {WHO}, this skill replaces the built-in "{skill.name}".'
            is_meant = "-" in skill.name and not context.site.has_named_agents
            in_use = Severity.HINT if is_meant else None
            yield Problem(winner.path, winner.span_of("name"), (sentence,), severity_in_use=in_use)


NOT_LISTED = Rule(
    "skill-not-listed",
    Severity.WARNING,
    """The model never learns what this skill is for: the listing is full, or a plugin's command has no description.

    Radian lists about 1,000 tokens of skills, the user's own first, and stops at the first that does not fit: about 11
    with descriptions of 200 characters. Past its budget, Claude Code lists names without descriptions. One finding a
    root stands on the first skill left out, with the others as related locations. Shorten descriptions, or set
    `disable-model-invocation: true` on skills that only the user runs.

    Claude Code lists a project's command by its first line, but a plugin's only if it has `description` or
    `when_to_use`.
    """,
)


@NOT_LISTED.on(SkillSet)
def _not_listed(context: Context, skills: SkillSet) -> Iterator[Problem]:
    by_root: dict[str, list[Skill]] = defaultdict(list)
    for skill in skills.skills:
        if skill.status in _LEFT_OUT and skill.root and not skill.is_command:
            by_root[skill.root.path].append(skill)
    for root, left_out in by_root.items():
        first, related = _places(context.fs, tuple([skill.reading for skill in left_out[: _MAX_RELATED + 1]]))
        which = "this skill" + (f" and {count(len(left_out) - 1, 'other')} in {context.short(root)}" if related else "")
        is_named = left_out[0].status is SkillStatus.NAME_ONLY
        effect = f"list{S} {which} with no description" if is_named else f"never tell{S} the model of {which}"
        sentences = (
            f"{WHO} {effect}: the listing is past its budget of {skills.budget}.",
            "Shorten descriptions, or hide some skills with `disable-model-invocation: true`.",
        )
        once_per = context.fs.identity(root)
        yield Problem(first.path, first.span, sentences, related=related, echoes=related, once_per=once_per)


@cached
def _places(fs: Snapshot, left_out: tuple[Reading | None, ...]) -> tuple[Place, tuple[Place, ...]]:
    """The first skill's name, and the others'. Most launches leave out the same skills of an outer root."""
    texts = (SkillText.of(reading.path, reading.source) for reading in left_out if reading and reading.source)
    first, *others = (Place(text.path, text.span_of("name"), "Left out too") for text in texts)
    return first, tuple(others)
