"""What is wrong in each entry, and how it is written when all of that is put right."""

from __future__ import annotations

import re

from agentreads.syntax.frontmatter import rewritten, scalar_for
from agentreads.syntax.frontmatter_values import BLOCK_HEADER, read_value
from agentreads.syntax.intent.entries import Entry
from agentreads.syntax.intent.lines import FAMILIAR_KEYS, Line
from agentreads.syntax.intent.repeats import repeated
from agentreads.syntax.slips import Replacement, Slip, SlipKind
from agentreads.syntax.yaml_nodes import Pairs, YamlError
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.spans import Span

_PLAIN_WORDS = {
    "mapping values are not allowed": 'a value with ": " in it needs quotes',
    "expected <block end>": "text follows a closing bracket, a quote or a comment",
    "found character": "a value that starts with a special character needs quotes",
    "expected alphabetic or numeric": "a value that starts with `*` or `&` needs quotes",
    "found undefined alias": "a value that starts with `*` needs quotes",
    "expected escape sequence": "a backslash in double quotes starts an escape",
    "found unknown escape": "a backslash in double quotes starts an escape",
    "expected a comment or a line break": "text cannot follow `>` or `|` on the same line",
    "expected chomping": "text cannot follow `>` or `|` on the same line",
    "found unexpected end of stream": "a quote is left open",
}
_LIST_KEYS = ("allowed-tools", "arguments", "paths", "tags", "tools", "disallowedTools", "skills")
_TYPED_KEYS = ("disable-model-invocation", "user-invocable", "effort")
_NO_KEY = "this line has no key"
_SPACES = str.maketrans("\xa0\u3000", "  ")
_QUOTED_ITEMS = r"""(["'])[^"'\n]*+\1(?: *+, *+\1[^"'\n]*+\1)+"""


def corrections(text: str, entries: list[Entry], end: str, *, is_valid: bool) -> tuple[list[Slip], list[Replacement]]:
    slips: list[Slip] = []
    changes = []
    repeats = dict(repeated(entries, end))
    has_description = any(entry.key.name.lower() == "description" for entry in entries)
    for entry in entries:
        if entry in repeats:
            slip, change = repeats[entry]
            slips.append(slip)
            changes.append(change)
            continue
        corrector = _Corrector(entry, end)
        corrector.correct_key()
        if _shares_its_line(text, entry.line):
            slips.append(Slip(SlipKind.LAYOUT, entry.line.span, "two fields share a line", "Break the line"))
            changes.append(Replacement(Span(entry.line.span.end, entry.line.next), end))
        corrector.correct_layout(has_description=has_description)
        if (not is_valid or corrector.slips or entry.key.name == "name") and not _is_alias(entry, text):
            corrector.correct_value()
        if corrector.slips:
            slips += corrector.slips
            changes.append(Replacement(entry.span, end.join(corrector.lines)))
    return sorted(slips, key=lambda slip: text.count("\n", 0, slip.span.start)), changes


def _shares_its_line(text: str, line: Line) -> bool:
    return text.startswith("description:", line.next) and text[line.next - 1] != "\n"


def _is_alias(entry: Entry, text: str) -> bool:
    return any(f"&{name}" in text for name in re.findall(r"(?:^|\s)\*([\w-]+)\s*$", entry.written, re.M))


def _error(lines: list[str]) -> YamlError | None:
    parsed = read_yaml("\n".join(lines) + "\n")
    if isinstance(parsed, YamlError):
        problem = next((plain for start, plain in _PLAIN_WORDS.items() if parsed.problem.startswith(start)), None)
        return parsed._replace(problem=problem or parsed.problem)
    return None if isinstance(parsed, Pairs) and len(parsed.pairs) == 1 else YamlError(0, "a line is not `key: value`")


class _Corrector:
    def __init__(self, entry: Entry, end: str) -> None:
        self.entry = entry
        self.end = end
        self.lines = [entry.line.text, *(line.text for line in entry.below)]
        self.slips: list[Slip] = []

    def slip(self, line: Line, problem: str, remedy: str, doubt: str = "", kind: SlipKind = SlipKind.LAYOUT) -> None:
        self.slips.append(Slip(kind, line.span, problem, remedy, doubt))

    def correct_key(self) -> None:
        line, key = self.entry.line, self.entry.key
        if not key.written:
            self.slip(line, "this line is not `key: value`", "Make it a comment", "no agent gets that text")
            self.lines = [f"# {each}".rstrip() for each in self.lines]
            return
        if line.indent:
            self.slip(line, f"`{key.name}` is indented", f"Move `{key.name}` to the margin", self.entry.doubt)
        if line.is_item:
            self.slip(line, "fields cannot be list items", "Remove the dash")
        if key.is_mistyped:
            problem = "the colon needs a space after it" if key.mark == ":" else f"`{key.name}` needs a colon after it"
            self.slip(line, problem, f"Write `{key.name}: `", self.entry.doubt)
        if self.slips:
            self.lines[0] = f"{key.written}: {key.value}".rstrip()

    def correct_layout(self, *, has_description: bool) -> None:
        entry = self.entry
        filled = [line for line in entry.below if line.content and not line.is_comment and entry.key.written]
        has_list = any(line.is_item and not line.indent for line in filled) and not entry.key.value
        margin = next((line.text[: line.indent] for line in filled if line.text.startswith(" ")), "  ")
        shift = "  " if has_list and filled[0].is_item and not filled[0].indent else ""
        for number, line in enumerate(entry.below, 1):
            if not filled or not line.content or line.is_comment:
                continue
            if re.match(r" *\t|[\xa0\u3000]", line.text) and not (entry.is_block and line.text.startswith(margin)):
                self.slip(line, "only spaces can indent a line", "Indent with spaces", kind=SlipKind.VALUE)
                self.lines[number] = line.text[: line.indent].replace("\t", margin).translate(_SPACES) + line.content
            elif entry.is_block and 0 < line.indent < filled[0].indent and not re.search(r"\d", entry.key.value):
                self.slip(line, "this line is not aligned with the others", "Align the line", kind=SlipKind.VALUE)
                self.lines[number] = margin + line.content
            elif line.indent:
                self.lines[number] = shift + line.text
            elif has_list and line.is_item:
                self.slip(line, "a list at the margin needs indenting", "Indent the lines", kind=SlipKind.STYLE)
                self.lines[number] = (shift or margin) + line.text
            elif entry.is_nested and re.match(r"-[^\s-]", line.text):
                self.slip(line, "`-` needs a space after it", "Add the space")
                self.lines[number] = f"{margin}- {line.text[1:]}"
            elif entry.key.name == "name" and entry.key.value and not has_description and line is filled[0]:
                self.slip(line, _NO_KEY, "Write `description: `", "the line is taken for that")
                value = read_value("description", "\n".join(each.text for each in entry.below))
                self.lines[1:] = [*value.comments, f"description: {scalar_for(value.text, self.end)}"]
                return
            else:
                is_sure = (entry.is_prose or entry.is_block or line.content in "]}") and not _may_be_field(entry, line)
                is_sure = is_sure or (line is filled[0] and not entry.key.value and bool(line.key or len(filled) == 1))
                doubt = "" if is_sure else f"the line is taken for more of `{entry.key.name}`"
                self.slip(line, "a value's next line must be indented", "Indent the lines", doubt)
                self.lines[number] = margin + line.text

    def correct_value(self) -> None:
        entry, key = self.entry, self.entry.key
        if not key.written or any(slip.problem == _NO_KEY for slip in self.slips):
            return
        error = _error(self.lines)
        if error and entry.is_nested:
            self._correct_nested()
        elif error and not error.problem.startswith("control"):
            self._rewrite(error.problem)
        elif key.name == "name" and re.search(r"[“”„‘’]|^[^\"'].*[\"']$", key.value.partition(" #")[0]):
            if entry.value.text != key.value.partition(" #")[0].strip():
                self._rewrite("the name has a stray or curly quote")
        elif self.slips and not error and _trips_line_readers(entry):
            self._rewrite("")

    def _rewrite(self, problem: str) -> None:
        entry, key, value = self.entry, self.entry.key, self.entry.value
        written = rewritten(key.name, value.text, entry.written, self.end)
        remedy, doubt = "Quote the value", value.doubt
        closed = value.text + {"[": "]", "{": "}"}.get(key.value[:1], "")
        if not entry.is_prose and closed != value.text and not _error([f"key: {closed}"]):
            written, remedy, problem = closed, "Close the bracket", "a bracket is left open"
        elif key.name in _LIST_KEYS and re.fullmatch(_QUOTED_ITEMS, entry.written):
            written, remedy, problem, doubt = f"[{entry.written}]", "Add the brackets", "a list needs brackets", ""
        elif key.name == "name" and re.fullmatch(r"[a-z]+(?:-[a-z0-9]+)+", value.text):
            written, remedy = value.text, "Remove the quote"
        elif _is_typed(value.text) and key.value[:1] in "\"'" and not _takes_text(entry):
            written, remedy = value.text, "Remove the quote"  # In quotes it is text, which some agents refuse.
        elif key.value.startswith(("[", "{")) and not entry.is_prose and key.name != "argument-hint":
            doubt = "it becomes text, not a list or a map"
        if not entry.is_prose and any(line.is_item or line.key for line in entry.below):
            doubt = "the lines below it become part of its text"
        if key.name == "name" and " " in value.text:
            doubt = "all of it is taken for the name"
        for inner in (line.key for line in entry.below):
            if inner and inner.name in FAMILIAR_KEYS and inner.mark:
                doubt = f"`{inner.name}` is taken for part of the text"
        start = entry.line.start + len(entry.line.text.rstrip()) - len(key.value)
        span = Span(start, entry.span.end) if key.value else entry.line.span
        self.slips.append(
            Slip(SlipKind.VALUE, span, problem, remedy, doubt) if problem else self.slips[-1]._replace(doubt=doubt)
        )
        self.lines = [*value.comments, f"{key.written}: {written}"]

    def _correct_nested(self) -> None:
        """Line by line, since the shape of a list or a map must stay."""
        depths: list[int] = []
        opens, block_depth = True, None
        for number, line in enumerate(self.entry.below, 1):
            text = self.lines[number]
            depth, content = len(text) - len(text.lstrip()), line.content
            if not content or line.is_comment or (block_depth is not None and depth > block_depth):
                continue
            if depths and depth not in depths and (depth < depths[-1] or not opens) and (line.is_item or line.key):
                may_be_field = not line.is_item and 2 * depth <= depths[0] and line.key and line.key.is_familiar
                depth = min(depths, key=lambda known: abs(known - depth))
                doubt = "it is lined up with the nearest level" if len(depths) > 1 or may_be_field else ""
                self.slip(line, "this line is not aligned with the others", "Align the line", doubt, SlipKind.VALUE)
            depths = [*(known for known in depths if known < depth), depth]
            if tight := re.match(r"-(?=[A-Za-z\"'])|[\w-]++:(?=[^\s/])", content):
                self.slip(line, f"`{tight[0][-1]}` needs a space after it", "Add the space", kind=SlipKind.VALUE)
                content = f"{tight[0]} {content[tight.end() :]}"
            parts = re.fullmatch(r"((?:- )*+[\w-]++: ++|(?:- )++)(.+)", content)
            opens = not parts or parts[2].startswith(("#", "&")) or (line.is_item and ":" in parts[1])
            block_depth = depth if parts and re.match(BLOCK_HEADER, parts[2]) else None
            if parts and (error := _error(["key:", f"  {content}"])):
                value = read_value("", parts[2])
                if "\n" not in (quoted := scalar_for(value.text)):
                    may_be_typed = _is_typed(value.text) and not line.is_item and self.entry.key.name != "metadata"
                    doubt = f"`{value.text}` is taken for text" if may_be_typed else value.doubt
                    self.slip(line, error.problem, "Quote the value", doubt, SlipKind.VALUE)
                    content = " ".join((parts[1] + quoted, *value.comments))
            self.lines[number] = " " * depth + content


def _is_typed(text: str) -> bool:
    """A flag, or a number that YAML gives back as it is written, unlike `1.10` and `007`."""
    return bool(re.fullmatch(r"true|True|TRUE|false|False|FALSE|-?(?:0|[1-9][0-9]{0,8})(?:\.[0-9]{0,5}[1-9])?", text))


def _takes_text(entry: Entry) -> bool:
    name = entry.key.name
    return entry.is_prose or name.lower().endswith("version") or (name in FAMILIAR_KEYS and name not in _TYPED_KEYS)


def _trips_line_readers(entry: Entry) -> bool:
    is_wrapped = entry.is_prose and entry.below and not entry.is_block
    return bool(is_wrapped and re.search(r"\A[\"'\n]|:|\n\s*\n", entry.written))


def _may_be_field(entry: Entry, line: Line) -> bool:
    key = line.key
    if key and not key.is_mistyped:
        return not entry.is_in_quotes and not entry.is_block and bool(entry.key.value)
    is_pair = re.fullmatch(r"[a-z][\w-]* \S*[^\s.,;]", line.content)
    return bool(is_pair) and entry.written.partition(f"\n{line.text}")[0].rstrip().endswith((".", '"', "'"))
