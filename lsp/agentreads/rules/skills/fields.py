"""The other keys of a skill's frontmatter."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents import AGENTS
from agentreads.authoring.skill_edits import can_edit, set_word
from agentreads.authoring.skill_keys import KNOWN_KEYS, YES, meant_key
from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import SEP, child, parent
from agentreads.files.source import Source
from agentreads.model.finding import Fix, NewFile, Severity
from agentreads.model.skill import HIDE_KEY, TOOLS_KEY
from agentreads.rules.rule import Context, FixGuard, Problem, Rule
from agentreads.rules.subjects import SkillFile
from agentreads.syntax.frontmatter import Field, Frontmatter, unquoted
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit
from agentreads.text.wording import excerpt

TYPO = Rule(
    "skill-field-typo",
    Severity.WARNING,
    """A key is a near miss of one that the agent knows, or a flag has a value that it misreads.

    Agents ignore unknown keys in silence, so `disable_model_invocation` leaves the skill listed. So does
    `disable-model-invocation: yes` in Radian, which takes only `true`. Other unknown keys are not reported.

    Fix: correct it (safe).
    """,
)


def _typos(text: str) -> list[tuple[Field, str]]:
    frontmatter = Frontmatter(text)
    unknown = [field for field in frontmatter.fields[:200] if field.key not in KNOWN_KEYS and len(field.key) < 40]
    meant = {key: field for field in unknown if (key := meant_key(field.key)) and not frontmatter.field(key)}
    return [(field, key) for key, field in meant.items()]


def _correction(skill: SkillText, field: Field, key: str) -> Fix:
    return Fix(f"Write `{key}`", True, (Edit(skill.path, field.key_span, key),))


def correction_to(skill: SkillText, wanted: str) -> tuple[Fix, ...]:
    """The fix for a key that is absent because it is misspelt."""
    return tuple(_correction(skill, field, key) for field, key in skill.source.parsed(_typos) if key == wanted)


@TYPO.on(SkillFile)
def _typo(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    typos, flag = skill.source.parsed(_typos), _hiding_flag(skill.source)
    if not ((typos or flag) and context.agent.skills and can_edit(skill)):
        return
    acted_on = context.agent.skills.fields
    for field, key in typos:
        if key in acted_on or key == TOOLS_KEY:
            sentence = f"{WHO} ignore{S} the key `{excerpt(field.key)}`. Did you mean `{key}`?"
            yield Problem(skill.path, field.key_span, (sentence,), (_correction(skill, field, key),))
    if flag and HIDE_KEY in acted_on and not reading.is_hidden and not reading.defects:
        written = excerpt(flag.value_span.of(skill.source.text))
        sentence = f"{WHO} take{S} only `true` here, not `{written}`: the model is still told of this skill."
        fix = Fix("Write `true`", True, (set_word(skill, HIDE_KEY, "true"),))
        yield Problem(skill.path, flag.value_span, (sentence,), (fix,))


def _hiding_flag(source: Source) -> Field | None:
    """The field, if the author has turned it on."""
    field = source.parsed(Frontmatter).field(HIDE_KEY) if HIDE_KEY in source.text else None
    if field is None:
        return None
    value = field.value_span.of(source.text).partition("#")[0].strip()
    return field if unquoted(value).lower() in YES else None


IGNORED = Rule(
    "skill-field-ignored",
    Severity.INFO,
    """`allowed-tools` or `disable-model-invocation` has no effect in an agent.

    Only Claude Code acts on `allowed-tools`; Radian warns of it once a session. Codex and Gemini CLI list a skill
    whatever `disable-model-invocation` says. Codex hides one whose `agents/openai.yaml` sets
    `policy.allow_implicit_invocation: false`, and then nothing is reported for it.

    Each field gets one finding for the project, with the other skills as related locations. It is info if the agent
    is in use, and a hint otherwise. `allowed-tools` does no harm, so it stays a hint unless the agent is named or
    warns of it.

    Fixes: create `agents/openai.yaml` (unsafe); remove the field, offered only if no agent that reads the file uses
    it (unsafe).
    """,
    guard=FixGuard.FILE_READ_ELSEWHERE,
)


@IGNORED.on(SkillFile)
def _ignored(context: Context, file: SkillFile) -> Iterator[Problem]:
    skill, reading = file
    skills = context.agent.skills
    if skills is None or reading.is_skipped:
        return
    for field in (skill.frontmatter.field(TOOLS_KEY), _hiding_flag(skill.source)):
        if field is None or field.key in skills.fields or not can_edit(skill):
            continue
        key, hiding = field.key, skills.hiding if field.key == HIDE_KEY else None
        if hiding and hiding.is_set(context.fs, parent(skill.path)):
            continue
        effect = "the model is still told of this skill" if key == HIDE_KEY else "it changes no permission"
        remedy = f"To hide it from {WHO}, {hiding.how} in the skill's {hiding.file}." if hiding else ""
        edit = Edit(skill.path, skill.frontmatter.lines_of(field), "")
        fixes = () if _lies_with_a_user_of(skill, key) else (Fix(f"Remove `{key}`", False, (edit,)),)
        if hiding:  # Removing the field would undo what the author wants.
            new = NewFile(child(parent(skill.path), hiding.file), hiding.text)
            fixes = () if context.fs.entry(new.path).exists else (Fix(f"Create {hiding.file}", False, creates=(new,)),)
        matters = key == HIDE_KEY or key in skills.warns_of or context.site.has_named_agents
        sentences, in_use = (f"{WHO} ignore{S} `{key}`: {effect}.", remedy), Severity.INFO if matters else None
        yield Problem(skill.path, field.key_span, sentences, fixes, Severity.HINT, in_use, point=key)


def _lies_with_a_user_of(skill: SkillText, key: str) -> bool:
    """Whether it is in a root of an agent that acts on the key, even one that is not being checked."""
    path = skill.path.replace(SEP, "/")
    users = [agent.skills for agent in AGENTS if agent.skills and key in agent.skills.fields]
    return any(f"/{root}/" in path for skills in users for root in skills.roots)
