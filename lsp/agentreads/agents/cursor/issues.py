"""Frontmatter in an `.mdc` file that does not do what it looks like. Each fix is written for Cursor's own reader."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.cursor.frontmatter import MARK, Field, Header, parts
from agentreads.agents.cursor.globs import meant_patterns
from agentreads.files.source import Source
from agentreads.loading.braces import expand_braces
from agentreads.model.activation import Trigger
from agentreads.model.finding import Fix, Severity
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.text.agreement import DOES, WHO, S
from agentreads.text.secrets import redact
from agentreads.text.spans import Edit, Span, first_line, line_around, line_ending, text_start
from agentreads.text.wording import excerpt

_MAX_JUDGED = 8192  # Longer frontmatter is read, but was not typed by hand.
_SCOPE_KEYS = ("globs", "glob", "paths", "path", "applyto")
_OTHERS_KEYS = ("paths", "applyTo")
_MATCH_ALL = ("*", "**", "**/*", "*.*", "**/*.*")
_KEY = r"[\w-]++[ \t]*+:"
_OWN_KEY = r"\s*+(?:description|globs|alwaysApply)\s*+:"
_WHEN = {
    Trigger.GLOBS: "only with a matching file",
    Trigger.DESCRIPTION: "only if the model asks for it",
    Trigger.MANUAL: "only when the user mentions it",
}


def dropped(source: Source) -> LoaderIssue:
    text, start = source.text, text_start(source.text)
    message = f"{WHO} drop{S} this file: a rule must start with frontmatter, between two `---` lines."
    issue = LoaderIssue(LoaderIssueKind.NEVER_ON, source.path, first_line(text), message)
    if text[start:].lstrip().startswith(MARK) or re.search(f"(?m)^{_OWN_KEY}", text[start : start + 2048]):
        return issue
    block = line_ending(text).join((MARK, "alwaysApply: true", MARK, "", ""))
    edit = Edit(source.path, Span(start, start), block)
    return issue._replace(fix=Fix("Insert frontmatter that puts the rule in every request", False, (edit,)))


def rule_issues(source: Source, header: Header) -> tuple[LoaderIssue, ...]:
    if header.inner.end - header.inner.start > _MAX_JUDGED:
        return ()
    if early := _ended_early(source, header):
        return (early,)
    if header.trigger is Trigger.ALWAYS:
        return tuple(_ignored_globs(source, header))
    issues = (*_not_always(source, header), *_misread_scope(source, header), *_cut_description(source, header))
    if issues or header.trigger is not Trigger.MANUAL:
        return issues
    message = f"{WHO} load{S} this rule {_WHEN[Trigger.MANUAL]}."
    advice = "If that is not meant, give it `alwaysApply: true`, `globs` or a `description`."
    line = first_line(source.text)
    return (LoaderIssue(LoaderIssueKind.NEVER_ON, source.path, line, message, advice=advice, severity=Severity.HINT),)


def _shown(text: str) -> str:
    return f"`{excerpt(redact(text))}`"


def _bare(key: str) -> str:
    return re.sub(r"[-_\"' ]", "", key).lower()


def _ended_early(source: Source, header: Header) -> LoaderIssue | None:
    text, at = source.text, header.closing
    line = line_around(text, at)
    rest = re.compile(rf".*+\n(?:(?:{_KEY}|[ \t#]).*+\n|\r?\n)*?---[ \t]*+\r?$", re.M)
    if not text[line.start : at].strip("\ufeff \t") or not rest.match(text, at):
        return None
    dashes = Span(at, line.end - len(text[at : line.end].lstrip("-")))
    message = f"{WHO} end{S} the frontmatter at this `---`, and take{S} the rest of it for the rule's text."
    is_prose = text.startswith(("description:", "#"), line.start)
    return LoaderIssue(
        LoaderIssueKind.NEVER_ON, source.path, dashes, message, "--" if is_prose else None, fix_title="Write -- instead"
    )


def _ignored_globs(source: Source, header: Header) -> Iterator[LoaderIssue]:
    patterns = meant_patterns(",".join(glob.text for glob in header.globs))[0]
    if patterns and not any(pattern in _MATCH_ALL for pattern in patterns):
        message = f"With `alwaysApply: true`, {WHO} ignore{S} `globs` and load{S} this rule whatever the file."
        advice = "Remove one of the two."
        line = header.fields["globs"].line
        yield LoaderIssue(LoaderIssueKind.ALWAYS_ON, source.path, line, message, advice=advice, severity=Severity.INFO)


def _not_always(source: Source, header: Header) -> Iterator[LoaderIssue]:
    for field in header.fields.values():
        value, sign, comment = field.written.of(source.text).partition("#")
        if _bare(field.key) == "alwaysapply" and value.strip("\"' \t,;").lower() in ("true", "yes", "on", "1"):
            message = f"Only a plain `alwaysApply: true` counts, so {WHO} load{S} this rule {_WHEN[header.trigger]}."
            fixed = (sign + comment + line_ending(source.text) if sign else "") + "alwaysApply: true"
            yield LoaderIssue(
                LoaderIssueKind.NEVER_ON, source.path, field.line, message, fixed, fix_title="Write alwaysApply: true"
            )


def _extent(text: str, header: Header, field: Field) -> Span:
    """The field with the lines that YAML would give it."""
    end = field.line.end
    for span in parts(text, Span(end, max(end, header.inner.end)), "\n"):
        line = span.of(text).rstrip()
        if re.match(_OWN_KEY, line) or (line and not line.startswith((" ", "\t", "-", "]", "#"))):
            break
        if line and not line.startswith("#"):
            end = span.start + len(line)
    return Span(field.line.start, end)


def _misread_scope(source: Source, header: Header) -> Iterator[LoaderIssue]:
    text, read = source.text, [glob.text for glob in header.globs]
    for field in header.fields.values():
        is_own = field.key == "globs"
        if not is_own and (read or _bare(field.key) not in _SCOPE_KEYS):
            continue
        span = _extent(text, header, field)
        meant, comments = meant_patterns(text[field.written.start : span.end])
        if meant == read or isinstance(field.value, bool):
            continue
        if not meant:
            if is_own and header.description:
                message = f"{WHO} take{S} {_shown(read[0])} for a pattern, and so never send{S} the description."
                fixed = line_ending(text).join((*comments, "globs:"))
                yield LoaderIssue(
                    LoaderIssueKind.NEVER_ON, source.path, span, message, fixed, fix_title="Leave globs empty"
                )
            continue
        if not is_own:
            message = (
                f"Only `globs` scopes a rule, not {_shown(field.key)}, so {WHO} load{S} it {_WHEN[header.trigger]}."
            )
        elif not read:
            message = f"{WHO} find{S} no pattern in this form, and so load{S} the rule {_WHEN[header.trigger]}."
        elif broken := [pattern for pattern in read if pattern not in meant]:
            message = (
                f"{WHO} {DOES} not read `globs` as YAML, and cut{S} it at every comma: {_shown(broken[0])} results."
            )
            if field.items or "," not in span.of(text):
                message = f"{WHO} {DOES} not read `globs` as YAML, and take{S} {_shown(broken[0])} for a pattern."
        else:
            lost = next((pattern for pattern in meant if pattern not in read), None)
            if lost is None:
                continue
            message = f"{WHO} stop{S} reading `globs` before {_shown(lost)}."
        advice = "Write `globs` as a bare list with commas, and no brackets, braces or quotes."
        # Another agent may read the same file through a link, so its key stays.
        above = [span.of(text)] if field.key in _OTHERS_KEYS else comments
        value = None if not is_own and "globs" in header.fields else _bare_list(meant)
        is_shared = not source.path.endswith(".mdc") or (is_own and not header.fields.keys().isdisjoint(_OTHERS_KEYS))
        if value and is_shared and value.startswith(("*", "!", "[")):
            value = f'"{value}"'  # Bare, it would make the whole frontmatter invalid for those that read YAML.
        fixed_list = value and line_ending(text).join((*above, f"globs: {value}"))
        title = "Write globs as one string" if value and value[0] == '"' else "Write globs as a bare list"
        yield LoaderIssue(
            LoaderIssueKind.NEVER_ON, source.path, span, message, fixed_list, advice=advice, fix_title=title
        )


def _bare_list(meant: list[str]) -> str | None:
    """The one form that every source calls safe, if it can say the same."""
    patterns = list(dict.fromkeys(pattern for each in meant for pattern in expand_braces(each)))
    is_plain = not any(re.search(r"""[,{}"'\\:]|\s[^/]*$""", pattern) for pattern in patterns)
    is_whole = len(patterns) < 100 and not any(re.search(r"\{[^,]*\}", each) for each in meant)
    return ",".join(patterns) if is_plain and is_whole else None


def _cut_description(source: Source, header: Header) -> Iterator[LoaderIssue]:
    """Only where the description decides: with `globs`, it is not sent."""
    text, field = source.text, header.fields.get("description")
    if field is None or header.trigger is Trigger.GLOBS:
        return
    span = _extent(text, header, field)
    if span.end <= field.line.end:
        return
    lines = [line.strip() for line in text[field.written.start : span.end].splitlines()]
    joined = " ".join(line for line in lines[bool(re.fullmatch(r"[|>][+-]?", lines[0])) :] if line)
    effect = f"the model gets only {_shown(header.description)}" if header.description else "the rule has none"
    message = f"{WHO} read{S} one line of a description, so {effect}."
    fixed = f"description: {joined}"
    yield LoaderIssue(
        LoaderIssueKind.NEVER_ON, source.path, span, message, fixed, fix_title="Put the description on one line"
    )
