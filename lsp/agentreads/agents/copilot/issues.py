"""Frontmatter in Copilot CLI's rules that does not do what it looks like. Each fix suits VS Code as well."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.copilot.dead_globs import dead_globs, meant_globs
from agentreads.agents.copilot.frontmatter import SCOPE_KEYS, Header, read_header
from agentreads.agents.copilot.globs import MATCH_ALL
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.activation import Scope
from agentreads.model.finding import Fix, Severity
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import Field, Frontmatter, scalar_for
from agentreads.syntax.yaml_nodes import YamlError
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import is_blank
from agentreads.text.spans import Edit, Span, apply_edits, first_line, line_around, line_ending, text_start
from agentreads.text.wording import excerpt, listed, size

_ALWAYS = f"so {WHO} load{S} this rule in every session"
_OTHER_KEYS = ("applyto", "appliesto", "apply", "aplyto", "applayto", "paths", "path", "globs", "glob")
_STRAY_KEY = r"\A(?:.*\n){0,7}?\ufeff?[ \t]*((?:applyTo|paths)[ \t]*[:=])"


class RuleFile(NamedTuple):
    source: Source
    is_own: bool  # It is not in `.claude/rules`, which Claude Code reads too.
    holder: str  # The folder with `.github` or `.claude`.
    root: str


def rule_issues(fs: Snapshot, rule: RuleFile, scope: Scope | None) -> tuple[LoaderIssue, ...]:
    source = rule.source
    header, written = source.parsed(read_header), source.parsed(Frontmatter)
    if header.excluded_as:
        return (_excluded(source, header, written),)
    if header.error and not header.error.is_limit and (issue := _invalid(rule, header, header.error, written)):
        return (issue,)
    if scope:
        return (*_commas_in_items(rule, header, written), *dead_globs(fs, scope, rule.holder, is_certain=rule.is_own))
    if header.globs or source.is_utf16 or is_blank(source.text):
        return ()
    if header.key:
        return tuple(filter(None, [_unscoped(rule, f"an empty `{header.key}`")]))
    issue = _misplaced(source, header) or _other_key(rule, written) or _unscoped(rule, "no `applyTo`")
    return (issue,) if issue else ()


def _excluded(source: Source, header: Header, written: Frontmatter) -> LoaderIssue:
    field = written.field("excludeAgent")
    message = f"`{header.excluded_as}` also names {WHO}, which therefore never load{S} this rule."
    span = field.span if field else first_line(source.text)
    return LoaderIssue(LoaderIssueKind.NEVER_ON, source.path, span, message, cause="excluded", severity=Severity.INFO)


def _scope_field(rule: RuleFile, field: Field, key: str = "") -> str:
    """The field written anew. VS Code takes `applyTo` only as one string, and `paths` is best a list."""
    text, end = rule.source.text, line_ending(rule.source.text)
    globs, comments = meant_globs(field.value_span.of(text))
    if (key := key or field.key) == "applyTo":
        return end.join((*comments, f"applyTo: {scalar_for(','.join(globs), end)}"))
    return end.join((*comments, f"{key}:", *(f"  - {scalar_for(glob)}" for glob in globs)))


def _invalid(rule: RuleFile, header: Header, error: YamlError, written: Frontmatter) -> LoaderIssue | None:
    """None if the one line that is read says all."""
    path, text = rule.source.path, rule.source.text
    field = next(filter(None, map(written.field, SCOPE_KEYS)), None)
    meant = meant_globs(field.value_span.of(text))[0] if field else []
    other_keys = ("description", "excludeAgent") if header.is_scoped else ("excludeAgent",)
    lost = [f"`{key}`" for key in other_keys if written.field(key)]
    kind, severity = LoaderIssueKind.ALWAYS_ON, None
    if not header.is_scoped and any(glob not in MATCH_ALL for glob in meant):
        effect = _ALWAYS
    elif header.is_scoped and [glob.removeprefix("./") for glob in header.globs] != meant:
        kind = LoaderIssueKind.NEVER_ON
        effect = f"so {WHO} take{S} its globs to be `{excerpt(', '.join(header.globs))}`"
    elif lost:
        effect, severity = f"so {WHO} ignore{S} its {listed(lost)}", None if "`excludeAgent`" in lost else Severity.INFO
    else:
        return None
    broken = [each for each in written.fields if isinstance(written.alone(each), YamlError)]
    edits = tuple(
        Edit(path, each.span, _scope_field(rule, each) if each.key in SCOPE_KEYS else _quoted(written, each))
        for each in broken
    )
    is_fixed = edits and read_header(apply_edits(text, edits)).error is None
    is_certain = not any(written.value(each).doubt for each in broken if each.key not in SCOPE_KEYS)
    fix = Fix("Put the values in quotes", is_certain, edits) if is_fixed else None
    at = (header.inner.start if header.inner else 0) + error.offset
    span = field.span if field and (field in broken or not broken) else line_around(text, min(at, len(text)))
    message = f"This frontmatter is not valid YAML ({excerpt(error.problem)}), {effect}."
    return LoaderIssue(kind, path, span, message, fix=fix, severity=severity)


def _quoted(written: Frontmatter, field: Field) -> str:
    value, end = written.value(field), line_ending(written.text)
    return end.join((*value.comments, f"{field.key}: {scalar_for(value.text, end)}"))


def _commas_in_items(rule: RuleFile, header: Header, written: Frontmatter) -> Iterator[LoaderIssue]:
    field = written.field(header.key)
    joined = next((glob for glob in header.globs if len(meant_globs(glob)[0]) > 1), None)
    if field and header.is_list and joined:
        message = f"In {WHO}, `{excerpt(joined)}` never matches the files meant: an item of a list is one glob."
        yield LoaderIssue(
            LoaderIssueKind.NEVER_ON, rule.source.path, field.span, message, _scope_field(rule, field), joined
        )


def _misplaced(source: Source, header: Header) -> LoaderIssue | None:
    text = source.text
    key = re.match(_STRAY_KEY, text[:4096])
    if not key:
        return None
    start = text_start(text)
    blanks = Span(start, len(text) - len(text[start:].lstrip()))
    if header.inner is None and read_header(text[blanks.end :]).is_scoped:
        message = f"The frontmatter does not start on the first line, {_ALWAYS}."
        return LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, blanks, message, "")
    line = line_around(text, key.start(1))
    if text[key.end() : line.end].strip(" \"'") in MATCH_ALL:
        return None
    if text.startswith("```", start):
        message = f"A code fence comes before the frontmatter, {_ALWAYS}. Remove the fence."
    else:
        message = f"This is not a top-level key between two `---` lines that open the file, {_ALWAYS}."
    return LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, line, message)


def _other_key(rule: RuleFile, written: Frontmatter) -> LoaderIssue | None:
    always = written.field("alwaysApply")
    key = "applyTo" if rule.is_own else "paths"
    for field in () if always and written.meant(always) == "true" else written.fields:
        plain = re.sub("[-_ ]", "", field.key).lower()
        if plain in _OTHER_KEYS and field.key not in SCOPE_KEYS and written.meant(field).strip("[]*/\"' "):
            own, end = field.span.of(written.text), line_ending(written.text)
            is_cursors = field.key == "globs" and not isinstance(written.alone(field), YamlError)
            fixed = (own + end if is_cursors else "") + _scope_field(rule, field, key)
            works = read_header(apply_edits(written.text, [Edit("", field.span, fixed)])).is_scoped
            message = f"Only `{key}` scopes a rule, not `{excerpt(field.key)}`, {_ALWAYS}."
            return LoaderIssue(
                LoaderIssueKind.ALWAYS_ON, rule.source.path, field.span, message, fixed if works else None
            )
    return None


def _unscoped(rule: RuleFile, has: str) -> LoaderIssue | None:
    """In `.claude/rules` that is how a rule is made to load always."""
    if not rule.is_own:
        return None
    source = rule.source
    message = f"This rule has {has}, {_ALWAYS} ({size(source.size)}), while Copilot in VS Code only lists it."
    advice = 'Give it globs, or `applyTo: "**"` if it is meant for every file.'
    return LoaderIssue(
        LoaderIssueKind.ALWAYS_ON, source.path, first_line(source.text), message, advice=advice, severity=Severity.INFO
    )
