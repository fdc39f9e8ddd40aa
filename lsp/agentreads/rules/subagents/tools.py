"""A subagent whose tools are not those that are written."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.authoring.skill_edits import can_edit, set_word
from agentreads.authoring.skill_text import SkillText
from agentreads.authoring.subagent_keys import DENIED, TOOLS, meant_key
from agentreads.model.finding import Fix, Severity
from agentreads.model.subagent import Definition
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.edits import fix_assuming
from agentreads.rules.skills.frontmatter import fix_for_slips
from agentreads.rules.subagents.edits import read_as
from agentreads.rules.subjects import SubagentFile
from agentreads.syntax.frontmatter import Field
from agentreads.syntax.yaml_nodes import Items, Pairs, Scalar
from agentreads.text.agreement import DOES, WHO, S, verb
from agentreads.text.secrets import redact
from agentreads.text.spans import Edit, Span, apply_edits
from agentreads.text.wording import excerpt, listed

IGNORED = Rule(
    "subagent-tools-ignored",
    Severity.WARNING,
    """A subagent gets all tools, or none, against what is written.

    Claude Code knows only `tools` and `disallowedTools` here. `allowed-tools`, as in a skill, restricts nothing. A
    `tools` that is empty or a map is listed as "All tools", yet gives none: for `[]`, which may be meant, that is
    info. Names are case-sensitive, and if no entry is a tool, as in `read, grep` or `All tools`, the subagent does not
    start.

    Fixes: write the key or the names as Claude Code knows them (safe); turn a map into a list, or remove an empty key
    (unsafe).
    """,
)

_EVERY_TOOL = ("all", "any", "default", "inherit")
_NO_NAMES = (*_EVERY_TOOL, "tools")
_ALL = f"{WHO} give{S} the subagent all tools."
_NONE = f'{WHO} list{S} the subagent with "All tools", and give{S} it none.'


@IGNORED.on(SubagentFile)
def _ignored(context: Context, file: SubagentFile) -> Iterator[Problem]:
    text, definition = file
    if definition.is_skipped or any(not defect.key for defect in definition.defects):
        return
    if slipped := _slipped(context, file):
        yield slipped
        return
    yield from _under_another_key(context, file)
    field = text.frontmatter.field(TOOLS)
    if field and definition.granted == ():
        yield _none(context, text, field)
    elif field and definition.granted is None and "*" not in field.value_span.of(text.source.text):
        sentence = "A `---` above this key ends the frontmatter, though it stands inside a value."
        yield Problem(text.path, field.key_span, (sentence, _ALL))
    elif field and _says_all(definition.granted or ()):
        sentence = f"{WHO} take{S} this for the name of a tool, find{S} none, and refuse{S} to start the subagent."
        sentences = (sentence, "To give it all tools, leave the key out.")
        yield Problem(text.path, text.span_of(TOOLS), sentences, _removal(text, field))
    else:
        yield from _not_tools(context, text, TOOLS, definition.granted or ())
    yield from _not_tools(context, text, DENIED, definition.denied)


def _slipped(context: Context, file: SubagentFile) -> Problem | None:
    text, definition = file
    if not text.repair.slips:
        return None
    meant = read_as(context.agent, file, text.repair.corrected)
    if meant.is_skipped or (meant.granted, meant.denied) == (definition.granted, definition.denied):
        return None
    slip = text.repair.slips[0]
    effect = _ALL if _is_free(definition) else f"{WHO} misread{S} the subagent's tools."
    sentence = f"The frontmatter has a mistake: {excerpt(redact(slip.problem), 160)}."
    return Problem(text.path, slip.span, (sentence, effect), fix_for_slips(text))


def _is_free(definition: Definition) -> bool:
    return definition.granted is None and not definition.denied


def _under_another_key(context: Context, file: SubagentFile) -> Iterator[Problem]:
    text, definition = file
    for field in text.frontmatter.fields[:200]:
        key = meant_key(field.key)
        if key not in (TOOLS, DENIED) or text.frontmatter.field(key):
            continue
        edit = Edit(text.path, field.key_span, key)
        meant = read_as(context.agent, file, apply_edits(text.source.text, (edit,)))
        if meant.tools == definition.tools and meant.granted == definition.granted:
            continue
        if key == TOOLS:
            effect = "all tools" if _is_free(definition) else "all tools that are not disallowed"
        else:
            effect = "these tools too"
        sentence = f"{WHO} ignore{S} `{excerpt(field.key)}` in a subagent, and give{S} it {effect}."
        would_start = meant.granted is None or any(map(_may_be_tool, meant.granted))
        fixes = (Fix(f"Write `{key}`", would_start, (edit,)),) if can_edit(text) else ()
        yield Problem(text.path, field.key_span, (sentence, f"The key is `{key}`."), fixes)


def _none(context: Context, text: SkillText, field: Field) -> Problem:
    node = text.frontmatter.alone(field)
    if isinstance(node, Pairs):
        wanted = [key for key, value in node.pairs if not (isinstance(value, Scalar) and value.typed is False)]
        names = ", ".join(_proper(context, name) or name for name in wanted)
        is_plain = re.fullmatch(r"\w[\w, -]*", names) and can_edit(text)
        edit = Edit(text.path, field.span, f"{TOOLS}: {names}")
        edit = set_word(text, TOOLS, names) if text.frontmatter.value(field).comments else edit
        fixes = (Fix(f"Write `{TOOLS}: {excerpt(names)}`", False, (edit,)),) if is_plain else ()
        return Problem(text.path, field.key_span, ("`tools` is a map, not a list of names.", _NONE), fixes)
    sentences = ("`tools` names no tool.", _NONE, "Name some, or leave the key out.")
    severity = Severity.INFO if node == Items(()) else None
    return Problem(text.path, field.key_span, sentences, _removal(text, field), severity)


def _removal(text: SkillText, field: Field) -> tuple[Fix, ...]:
    edit = Edit(text.path, text.frontmatter.lines_of(field), "")
    return (Fix("Remove `tools`, to give it all", False, (edit,)),) if can_edit(text) else ()


def _says_all(entries: tuple[str, ...]) -> bool:
    """As the listing does, which authors copy."""
    return " ".join(entries).lower().removesuffix(" tools") in _EVERY_TOOL


def _may_be_tool(entry: str) -> bool:
    """Tools come and go with versions, but all have one of two shapes."""
    return bool(re.match(r"[A-Z]\w*(?:\(|\Z)|mcp__", entry)) and entry.lower() not in _NO_NAMES


def _proper(context: Context, entry: str) -> str | None:
    """The tool's name, if the entry has it in another case."""
    name = entry.partition("(")[0]
    known = context.agent.subagents.tools if context.agent.subagents else ()
    return next((tool for tool in known if tool.lower() == name.lower() and tool != name), None)


def _not_tools(context: Context, text: SkillText, key: str, entries: tuple[str, ...]) -> Iterator[Problem]:
    miscased = {entry.partition("(")[0]: tool for entry in entries if (tool := _proper(context, entry))}
    is_refused = key == TOOLS and entries and all(_proper(context, e) or not _may_be_tool(e) for e in entries)
    if not miscased and not is_refused:
        return
    names = listed([f"`{excerpt(name, 40)}`" for name in list(entries if is_refused else miscased)[:3]], "or")
    if is_refused:
        effect = f"None is left, so {WHO} refuse{S} to start the subagent."
    elif key == TOOLS:
        effect = f"The subagent goes without, since {WHO} {verb('minds', 'mind')} the case."
    else:
        effect = f"{WHO} {DOES} not take it from the subagent."
    span = text.span_of(key)
    words = re.compile(r"\([^)]*\)|#.*|[\w-]+").finditer(text.source.text, *span)
    edits = tuple(Edit(text.path, Span(*word.span()), miscased[word[0]]) for word in words if word[0] in miscased)
    title = f"Write {listed([f'`{tool}`' for tool in dict.fromkeys(miscased.values())])}"
    is_whole = all(_proper(context, entry) or _may_be_tool(entry) for entry in entries)
    fixes = (fix_assuming(title, "" if is_whole else "the other names stay unknown", edits),)
    yield Problem(text.path, span, (f"No tool is named {names}.", effect), fixes if edits else ())
