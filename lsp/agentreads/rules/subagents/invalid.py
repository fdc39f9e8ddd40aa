"""A subagent that vanishes, or loses its description or a skill."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.authoring.preloading import answers_to, candidates, may_preload, wanted_names
from agentreads.authoring.skill_edits import can_edit, set_text
from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import is_inside, name_of, parent
from agentreads.model.finding import Fix, Place, Severity
from agentreads.model.subagent import Definition, SubagentDefect, SubagentDefectKind, SubagentSet
from agentreads.rules.files.content import flattened_target
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import fix_assuming
from agentreads.rules.skills.frontmatter import fix_for_slips
from agentreads.rules.subagents.edits import fixes_for, read_as
from agentreads.rules.subagents.purpose import is_blank, is_meant
from agentreads.rules.subjects import Preloading, SubagentFile
from agentreads.syntax.slips import SlipKind
from agentreads.syntax.yaml_nodes import YamlError
from agentreads.text.agreement import DOES, WHO, S
from agentreads.text.blanks import collapse
from agentreads.text.secrets import redact
from agentreads.text.spans import Edit, Span, first_line, line_around
from agentreads.text.wording import excerpt, nearest

INVALID = Rule(
    "subagent-invalid",
    Severity.WARNING,
    """A subagent vanishes, or loses its description or a skill that it names.

    Claude Code drops a file in `.claude/agents/` with no message if its frontmatter is missing or does not parse, if
    `name` or `description` is not text, if the name holds a colon, if `hooks` is malformed, or if a later file in the
    folder has the same name. A plugin's subagent stays, but with no description and with all tools. A skill in
    `skills` that is missing, or has `disable-model-invocation`, is not preloaded. A README, an empty file, and
    material that a subagent points to are not reported, except as info in a plugin, where each becomes a subagent.

    Fixes: correct the frontmatter as for a skill, respell a key, or add the file's name (safe); write a description, or
    change a name (unsafe).
    """,
)

_DROPS = f"{WHO} drop{S} the subagent with no message."


def _effect(definition: Definition, defect: SubagentDefect) -> str:
    if definition.is_skipped:
        return _DROPS
    tools = "" if defect.kind is SubagentDefectKind.DESCRIPTION else ", and with all tools"
    return f"{WHO} list{S} the subagent with no description of yours{tools}."


@INVALID.on(SubagentFile)
def _defective(context: Context, file: SubagentFile) -> Iterator[Problem]:
    text, definition = file
    if not definition.defects:
        yield from _cut_description(file)
        return
    first = definition.defects[0]
    effect, top = _effect(definition, first), first_line(text.source.text)
    if text.source.is_utf16:
        yield Problem(text.path, top, ("This file is UTF-16.", effect, "Save it as UTF-8."))
    elif flattened_target(context.fs, text.source):
        yield Problem(text.path, top, ("This file is a symbolic link that was checked out as text.", effect))
    elif first.kind is SubagentDefectKind.TOO_LARGE:
        yield Problem(text.path, top, (_sentence(first), effect, "Move its material to files that it can read."))
    elif text.repair.slips and first not in read_as(context.agent, file, text.repair.corrected).defects:
        slip = text.repair.main_slip
        problem = excerpt(redact(slip.problem), 160)
        sentence = f"{problem}." if slip.kind is SlipKind.BLOCK else f"The frontmatter has a mistake: {problem}."
        yield Problem(text.path, slip.span, (sentence, effect), fix_for_slips(text))
    elif (dashes := _early_dashes(context, file)) is not None:
        sentence = "The frontmatter ends at this `---`, though it stands inside a value."
        yield Problem(text.path, dashes, (sentence, effect, "Write it another way."))
    else:
        for defect in definition.defects:
            span, why = _blamed(text, defect)
            fixes = fixes_for(context.agent, file, defect)
            yield Problem(text.path, span, (_sentence(defect, why), effect), fixes, cause=defect.key)


def _sentence(defect: SubagentDefect, why: str = "") -> str:
    return re.sub("^its?", lambda it: "The" if it[0] == "its" else "This file", defect.reason) + f"{why}."


def _early_dashes(context: Context, file: SubagentFile) -> Span | None:
    """If they are the cause of the first defect."""
    whole, (start, end) = file.text.source.text, file.text.frontmatter.inner
    if (at := whole.find("---", start, end)) < 0:
        return None
    without = read_as(context.agent, file, whole[:start] + whole[start:end].replace("---", "___") + whole[end:])
    return None if file.definition.defects[0] in without.defects else Span(at, at + 3)


def _blamed(text: SkillText, defect: SubagentDefect) -> tuple[Span, str]:
    whole, frontmatter = text.source.text, text.frontmatter
    if defect.kind is SubagentDefectKind.BAD_FRONTMATTER:
        error = frontmatter.yaml
        if isinstance(error, YamlError):
            at = min(frontmatter.inner.start + error.offset, len(whole))
            return line_around(whole, at), f": {excerpt(redact(error.problem), 160)}"
        return line_around(whole, min(defect.offset, len(whole))), ""
    field = frontmatter.field(defect.key)
    if field and "\n" in field.value_span.of(whole):
        return field.key_span, ""
    return text.span_of(defect.key), ""


def _cut_description(file: SubagentFile) -> Iterator[Problem]:
    text, definition = file
    field = text.frontmatter.field("description")
    written = field.value_span.of(text.source.text) if field else ""
    if field is None or ("#" not in written and "---" not in written) or not can_edit(text):
        return
    value = text.frontmatter.value(field)
    taken, meant = (collapse(each.replace("\\n", " ")) for each in (definition.description, value.text))
    rest = meant.removeprefix(taken).lstrip() if meant.startswith(taken) else ""
    if rest.startswith(("#", "---")):
        why = '" #" starts a comment' if rest[0] == "#" else '"---" ends the frontmatter, with all keys below it'
        sentence = f'{WHO} read{S} the description only up to "{excerpt(redact(taken)[-30:])}": {why}.'
        edit = set_text(text, "description", value.text)
        fixes = (fix_assuming("Quote the description", value.doubt, (edit,)),) if rest[0] == "#" else ()
        yield Problem(text.path, text.span_of("description"), (sentence,), fixes)


@INVALID.on(SubagentSet)
def _unreadable_or_displaced(context: Context, subagents: SubagentSet) -> Iterator[Problem]:
    """One that a nearer folder overrides is overridden on purpose."""
    for each, definition in subagents.defined:
        if definition.source is None:
            sentence = f"This file cannot be read: {definition.defects[0].reason}."
            yield Problem(context.fs.place(definition.path), Span(0, 0), (sentence, _DROPS))
        elif each.winner and (definition.plugin or is_inside(each.winner, _root_of(definition.path))):
            text, winner = SkillText.of(definition.path, definition.source), context.fs.identity(each.winner)
            sentence = f"{context.short(each.winner)} is named `{excerpt(each.name)}` too."
            related = (Place(winner, context.top(winner), "This one is listed"),)
            sentences = (sentence, f"{WHO} list{S} only that one.", "Rename one of them.")
            yield Problem(text.path, text.span_of("name"), sentences, related=related)


@INVALID.on(SubagentSet)
def _listed_by_accident(context: Context, subagents: SubagentSet) -> Iterator[Problem]:
    for each, definition in subagents.defined:
        source = definition.source if each.is_listed and definition.defects else None
        if source and not is_blank(source) and not is_meant(SkillText.of(definition.path, source), subagents):
            sentences = (
                f"{WHO} list{S} this file as the subagent `{excerpt(each.name)}`, with all tools.",
                "In a plugin, every Markdown file among the subagents is one. Move it out of their folder.",
            )
            yield Problem(source.path, first_line(source.text), sentences, severity=Severity.INFO)


def _root_of(path: str) -> str:
    """The folder of subagents, which lies in the agent's own."""
    while parent(path) != path and not (name_of(path) == "agents" and name_of(parent(path)).startswith(".")):
        path = parent(path)
    return path


@INVALID.on(Preloading)
def _skill_not_preloaded(context: Context, preloading: Preloading) -> Iterator[Problem]:
    (text, definition), skills = preloading
    usable = candidates(skills)
    for name in wanted_names(definition):
        found = [skill for skill in usable if answers_to(skill, name)]
        span, shown = _entry_span(text, name), excerpt(name)
        if found and not any(map(may_preload, found)):
            sentence = f"{WHO} {DOES} not preload `{shown}`: the skill has `disable-model-invocation`."
            yield Problem(text.path, span, (sentence,))
        elif not found and name.rpartition(":")[0] in ("", definition.plugin):  # Another plugin may be installed.
            near = nearest(name, {skill.name.rpartition(":")[2] for skill in usable}, 0.8)
            sentence = f"No skill here is named `{shown}`, so {WHO} start{S} the subagent without it."
            advice = f"Did you mean `{excerpt(near)}`?" if near else "Add the skill, or take it out of `skills`."
            is_editable = near and span.of(text.source.text) == name
            fixes = (Fix(f"Write `{excerpt(near)}`", False, (Edit(text.path, span, near),)),) if near else ()
            yield Problem(text.path, span, (sentence, advice), fixes if is_editable else ())


def _entry_span(text: SkillText, name: str) -> Span:
    within = text.span_of("skills")
    found = re.compile(rf"(?<![\w:-]){re.escape(name)}(?![\w:-])").search(text.source.text, *within)
    return Span(*found.span()) if found else within
