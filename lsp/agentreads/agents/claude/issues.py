"""Frontmatter in Claude Code's instruction files that does not do what it looks like."""

from __future__ import annotations

import re

from agentreads.agents.claude.frontmatter import Header, read_header, written_patterns
from agentreads.agents.claude.scope_list import anchored, as_list, has_prose, patterns_in
from agentreads.files.source import Source
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.syntax.frontmatter import Field, Frontmatter, Placement, starts_with_key
from agentreads.syntax.yaml_nodes import Items, Pairs
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Span, first_line, line_around, line_ending
from agentreads.text.wording import count, excerpt

_OTHER_TOOLS_KEYS = ("globs", "applyTo", "path", "Paths", "glob")
_LIKE_A_FIELD = r"(?m)^[ \t-]*+(?:[a-z][\w-]*+ ?[:=]|(?:globs?|applyTo|alwaysApply|description|name)\b)"
_ALWAYS = f"so {WHO} load{S} this rule in every session"
# The key, however it is indented and whatever stands for its colon. Not the first word of a sentence.
_PATHS_KEY = r"(?m)^\ufeff?[ \t-]*+paths\b(?! [a-z]+ )"


def stripping_issues(source: Source) -> tuple[LoaderIssue, ...]:
    """Prose between two rules at the top of a file is taken for frontmatter."""
    text = source.text
    if not text.startswith(("---", "\ufeff---")):
        return ()
    header = source.parsed(read_header)
    inner = header.inner.of(text).strip()
    if not inner or header.fields.pairs or starts_with_key(inner) or re.search(_PATHS_KEY, inner):
        return ()
    if header.error is None and not re.match(r"#+ .*\s*\Z", inner):
        return ()
    message = (
        f"{WHO} take{S} the text up to the next `---` for frontmatter, and drop{S} it "
        f"({count(len(inner.splitlines()), 'line')}). Remove this `---`, or write `***`."
    )
    line = first_line(text)
    is_prose = not re.search(_LIKE_A_FIELD, inner)
    title = "" if is_prose else "Write the rule as *** (the lines are taken for text, not for fields)"
    return (
        LoaderIssue(LoaderIssueKind.STRIPPED, source.path, line, message, "***", fix_title=title, is_certain=is_prose),
    )


def scope_issues(source: Source) -> tuple[LoaderIssue, ...]:
    top = source.text[:4096]
    if "---" not in top and "paths" not in top:
        return ()
    header, written = source.parsed(read_header), source.parsed(Frontmatter)
    issues = _written_issues(source, header, written)
    is_fixed = any(issue.replacement is not None for issue in issues)
    if is_fixed or (header.scope and isinstance(written.yaml, Pairs)) or not re.search(_PATHS_KEY, top):
        return issues
    from agentreads.agents.claude.scope_slips import slipped_scope

    return slipped_scope(source, header) or issues


def _written_issues(source: Source, header: Header, written: Frontmatter) -> tuple[LoaderIssue, ...]:
    text = source.text
    paths = written.field("paths")
    if paths is None:
        return _other_key(source, written)
    if written.placement is Placement.LATE and not text[: written.span.start].strip():
        message = f"The frontmatter does not start on the first line, {_ALWAYS}."
        blanks = Span(first_line(text).start, written.span.start)
        return (LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, blanks, message, ""),)
    if header.error:
        message = f"This frontmatter is not valid YAML ({excerpt(header.error.problem)}), {_ALWAYS}."
        value = _quoted_list(written, paths) if not isinstance(written.alone(paths), Pairs) else None
        return (LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, paths.span, message, value),)
    if isinstance(listed := header.fields.get("paths"), Items) and not listed.items:
        message = f"An empty `paths` scopes nothing, {_ALWAYS}."
        advice = "Name the files that it is for, or remove the key."
        return (LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, paths.span, message, advice=advice),)
    return _dead_patterns(source, header, paths)


def _other_key(source: Source, written: Frontmatter) -> tuple[LoaderIssue, ...]:
    always = written.field("alwaysApply")
    if written.placement is not Placement.TOP or (always and written.meant(always) == "true"):
        return ()
    for field in written.fields:
        if field.key in _OTHER_TOOLS_KEYS and written.meant(field).strip("[]*/\"' "):
            message = f"Only `paths` scopes a rule, not `{field.key}`, {_ALWAYS}."
            fixed = _with_paths(written, field)
            return (LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, field.span, message, fixed),)
    return ()


def _with_paths(written: Frontmatter, field: Field) -> str | None:
    """Another tool may read the same file, through a link or a copy, so its key stays."""
    if field.key.lower() in ("path", "paths"):
        return _quoted_list(written, field)
    own = field.span.of(written.text)
    # Cursor's `globs: *.ts` is not YAML, and would cost Claude Code the whole frontmatter.
    return _quoted_list(written, field, own) or _quoted_list(written, field, "" if "\n" in own else f"# {own}")


def _quoted_list(written: Frontmatter, field: Field, kept: str = "") -> str | None:
    """The field again as `paths`, with each pattern quoted. Above it stands `kept`, or else its comments."""
    patterns, comments = patterns_in(field.value_span.of(written.text))
    fixed = as_list(patterns, [kept] if kept else comments, line_ending(written.text))
    before, after = written.text[: field.span.start], written.text[field.span.end : written.span.end]
    return fixed if not has_prose(patterns) and read_header(before + fixed + after).scope else None


def _dead_patterns(source: Source, header: Header, paths: Field) -> tuple[LoaderIssue, ...]:
    issues = []
    written = paths.value_span.of(source.text)
    for pattern in dict.fromkeys(written_patterns(header.fields.get("paths"))):
        start = source.text.find(pattern, *paths.value_span)
        span = Span(start, start + len(pattern)) if start >= 0 else line_around(source.text, paths.span.start)
        replacement = None
        if pattern.startswith("./"):
            why = "a pattern cannot start with `./`"
            replacement = anchored(pattern[2:]) if start >= 0 else None
        elif pattern == written and pattern.startswith("[") and "*" in pattern:
            why, span = "without quotes, this list is read as one pattern", paths.span
            replacement = _quoted_list(source.parsed(Frontmatter), paths)
        elif pattern.startswith("-") and re.match(r"\s+-\S", written):
            why, span = "a dash needs a space after it", paths.span
            replacement = _quoted_list(source.parsed(Frontmatter), paths)
        elif pattern[0] in "“”‘’`":
            why, span = "only straight quotes are quotes in YAML", paths.span
            replacement = _quoted_list(source.parsed(Frontmatter), paths)
        elif re.search(r"[@+!?]\(.*\|.*\)", pattern):
            why = "patterns follow `.gitignore`, which has no `(a|b)`. Write `{a,b}`"
        elif re.search(r"(?:^|/)\[(?:\.\.\.)?[A-Za-z_]{2,}\](?:/|$)", pattern):
            why = "brackets mark a set of characters. Write `\\[` and `\\]`"
        else:
            continue
        message = f"In {WHO}, `{excerpt(pattern)}` never matches the files meant: {why}."
        issues.append(LoaderIssue(LoaderIssueKind.NEVER_ON, source.path, span, message, replacement, pattern))
    return tuple(issues)
