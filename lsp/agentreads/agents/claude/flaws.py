"""Frontmatter in Claude Code's instruction files that does not do what it looks like."""

from __future__ import annotations

import re

from agentreads.agents.claude.frontmatter import Header, read_header, written_patterns
from agentreads.files.source import Source
from agentreads.model.load import Flaw, FlawKind
from agentreads.syntax.frontmatter import Field, Frontmatter, Placement, scalar_for, unquoted
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Span, first_line, line_around, line_ending
from agentreads.text.wording import count, excerpt

_OTHER_TOOLS_KEYS = ("globs", "applyTo", "path", "Paths", "glob")
_ALWAYS = f"so {WHO} load{S} this rule in every session"


def stripping_flaws(source: Source) -> tuple[Flaw, ...]:
    """Prose between two rules at the top of a file is taken for frontmatter."""
    text = source.text
    if not text.startswith(("---", "\ufeff---")):
        return ()
    header = source.parsed(read_header)
    inner = header.inner.of(text).strip()
    if not inner or header.fields.pairs or re.match(r"(?:#.*\s+)*[\w.-]+:", inner):
        return ()
    if header.error is None and not re.match(r"#+ .*\s*\Z", inner):
        return ()
    message = (
        f"{WHO} take{S} the text up to the next `---` for frontmatter, and drop{S} it "
        f"({count(len(inner.splitlines()), 'line')}). Remove this `---`, or write `***`."
    )
    line = first_line(text)
    return (Flaw(FlawKind.STRIPPED, source.path, line, message, "***"),)


def scope_flaws(source: Source) -> tuple[Flaw, ...]:
    text = source.text
    if "---" not in text[:4096]:
        return ()
    header, written = source.parsed(read_header), source.parsed(Frontmatter)
    paths = written.field("paths")
    if paths is None:
        return _other_key(source, written)
    if written.placement is Placement.LATE and not text[: written.span.start].strip():
        message = f"The frontmatter does not start on the first line, {_ALWAYS}."
        return (Flaw(FlawKind.ALWAYS_ON, source.path, Span(first_line(text).start, written.span.start), message, ""),)
    if header.error:
        message = f"This frontmatter is not valid YAML ({excerpt(header.error.problem)}), {_ALWAYS}."
        value = _quoted_list(written, paths) if not isinstance(written.alone(paths), type(header.fields)) else None
        return (Flaw(FlawKind.ALWAYS_ON, source.path, paths.span, message, value),)
    return _dead_patterns(source, header, paths)


def _other_key(source: Source, written: Frontmatter) -> tuple[Flaw, ...]:
    always = written.field("alwaysApply")
    if written.placement is not Placement.TOP or (always and written.meant(always) == "true"):
        return ()
    for field in written.fields:
        if field.key in _OTHER_TOOLS_KEYS and written.meant(field).strip("[]*/\"' "):
            message = f"Only `paths` scopes a rule, not `{field.key}`, {_ALWAYS}."
            return (Flaw(FlawKind.ALWAYS_ON, source.path, field.span, message, _with_paths(written, field)),)
    return ()


def _with_paths(written: Frontmatter, field: Field) -> str | None:
    """Another tool may read the same file, through a link or a copy, so its key stays."""
    if field.key.lower() in ("path", "paths"):
        return _quoted_list(written, field)
    own = field.span.of(written.text)
    # Cursor's `globs: *.ts` is not YAML, and would cost Claude Code the whole frontmatter.
    return _quoted_list(written, field, own) or _quoted_list(written, field, f"# {own}" * ("\n" not in own))


def _quoted_list(written: Frontmatter, field: Field, kept: str = "") -> str | None:
    """The field again as `paths`, with each pattern quoted. Above it stands `kept`, or else its comments."""
    value = field.value_span.of(written.text).strip()
    lines = [re.split(r"(?:^|\s+)(?=#)", line.strip(), maxsplit=1) for line in value.splitlines()]
    items, comments = [line[0] for line in lines], [comment for line in lines for comment in line[1:]]
    if (joined := " ".join(items).strip()).startswith("[") and joined.endswith("]"):
        items = re.findall(r"""\s*((?:\{[^{}]*\}|[^,])+)""", joined[1:-1])
    patterns = [unquoted(item.strip().removeprefix("- ")).removeprefix("./") for item in items if item.strip()]
    end = line_ending(written.text)
    above = [kept] if kept else comments
    fixed = end.join((*above, "paths:", *(f"  - {scalar_for(pattern)}" for pattern in patterns)))
    before, after = written.text[: field.span.start], written.text[field.span.end : written.span.end]
    return fixed if read_header(before + fixed + after).scope else None


def _dead_patterns(source: Source, header: Header, paths: Field) -> tuple[Flaw, ...]:
    flaws = []
    written = paths.value_span.of(source.text)
    for pattern in dict.fromkeys(written_patterns(header.fields.get("paths"))):
        start = source.text.find(pattern, *paths.value_span)
        span = Span(start, start + len(pattern)) if start >= 0 else line_around(source.text, paths.span.start)
        replacement = None
        if pattern.startswith("./"):
            why = "a pattern cannot start with `./`"
            replacement = _anchored(pattern[2:]) if start >= 0 else None
        elif pattern == written and pattern.startswith("[") and "*" in pattern:
            why, span = "without quotes, this list is read as one pattern", paths.span
            replacement = _quoted_list(source.parsed(Frontmatter), paths)
        elif re.search(r"[@+!?]\(.*\|.*\)", pattern):
            why = "patterns follow `.gitignore`, which has no `(a|b)`. Write `{a,b}`"
        elif re.search(r"(?:^|/)\[(?:\.\.\.)?[A-Za-z_]{2,}\](?:/|$)", pattern):
            why = "brackets mark a set of characters. Write `\\[` and `\\]`"
        else:
            continue
        message = f"In {WHO}, `{excerpt(pattern)}` never matches the files meant: {why}."
        flaws.append(Flaw(FlawKind.NEVER_ON, source.path, span, message, replacement, pattern))
    return tuple(flaws)


def _anchored(pattern: str) -> str:
    """Without a slash in the middle, a pattern would match at any depth."""
    return pattern if "/" in pattern.removesuffix("/**").rstrip("/") and pattern[0] != "*" else "/" + pattern
