"""Which field each line was meant for."""

from __future__ import annotations

import re
from itertools import takewhile

from agentreads.syntax.frontmatter_values import BLOCK_HEADER, PROSE_KEYS, Value, read_value
from agentreads.syntax.intent.lines import FAMILIAR_KEYS, Key, Line
from agentreads.text.spans import Span

_METADATA_KEYS = ("author", "version", "tags")
_OF_ITS_OWN = "`{}` is taken for a key of its own, not for part of `{}`"


class Entry:
    """A field: the line of its key, and the lines below that belong to it."""

    def __init__(self, line: Line, key: Key, doubt: str = "") -> None:
        self.line = line
        self.key = key
        self.doubt = doubt  # If the line may be no field: what is assumed.
        self.below: list[Line] = []

    @property
    def span(self) -> Span:
        return Span(self.line.start, (self.below or [self.line])[-1].span.end)

    @property
    def written(self) -> str:
        return "\n".join((self.key.value, *(line.text for line in self.below)))

    @property
    def value(self) -> Value:
        return read_value(self.key.name, self.written)

    @property
    def is_prose(self) -> bool:
        return self.key.name.lower() in PROSE_KEYS

    @property
    def is_block(self) -> bool:
        return bool(re.match(BLOCK_HEADER, self.key.value))

    @property
    def is_nested(self) -> bool:
        """Whether the lines below are a list or a map."""
        value = self.key.value
        is_open = value.startswith(("[", "{")) and value.count("[") + value.count("{") > len(re.findall(r"[]}]", value))
        is_empty = bool(re.fullmatch(r"(?:[&!]\S+\s*)?(?:#.*)?", value))
        return not self.is_prose and self.key.name != "name" and (is_empty or (is_open and len(value) == 1))

    @property
    def last_content(self) -> str:
        return self.below[-1].content if self.below else self.key.value

    @property
    def is_in_quotes(self) -> bool:
        quote = self.key.value[:1]
        return quote in ("'", '"') and not re.search(rf"[^\\]{quote}(?:\s+#.*)?$", self.last_content)


def read_entries(lines: list[Line]) -> tuple[list[Entry], list[str]]:
    """With the comments between them. Text above the first key is an entry with no key."""
    lines = [part for line in lines for part in _parted(line, lines)]
    keys = [line.key for line in lines]
    taken = {
        key.name.lower() for line, key in zip(lines, keys, strict=True) if key and not (line.indent or key.is_mistyped)
    }
    entries: list[Entry] = []
    comments: list[str] = []
    gap: list[Line] = []
    examples = _in_examples(lines)
    for number, (line, key) in enumerate(zip(lines, keys, strict=True)):
        above = entries[-1] if entries else None
        is_block_text = above and above.is_block and line.indent > above.line.indent
        if not line.content or (line.is_comment and not is_block_text and not _is_hash_text(above, line)):
            gap.append(line)
            continue
        doubt = (_as_field(above, line, key, taken) if above else "") if key else None
        if not key and not line.indent:
            key = _bulleted_key(above, line, taken)
            doubt = "" if key or _is_remark(above, line, taken) else None
        if above and key and doubt is None and key.name not in taken and _ends_text(above, lines[number:]):
            doubt = _OF_ITS_OWN.format(key.name, above.key.name)
        if above and ((above.is_prose and line in examples) or _is_amid_text(above, line, lines[number + 1 :])):
            doubt = None
        if above and (doubt is None or _is_first_child(above, line, lines[number + 1 : number + 2])):
            above.below += [*gap, line]
        else:
            comments += [each.content for each in gap if each.content]
            entries.append(Entry(line, key or Key("", line.content), doubt or ""))
            taken.add(entries[-1].key.name.lower())
        gap = []
    return entries, comments + [each.content for each in gap if each.content]


def _in_examples(lines: list[Line]) -> set[Line]:
    """The lines after an `<example>`, through its end tag: `user: ...` is a turn of a dialogue there, and no key."""
    inside: set[Line] = set()
    opened = None
    for number, line in enumerate(lines):
        if opened is not None and "</example>" in line.text:
            inside.update(lines[opened + 1 : number + 1])
        if tags := re.findall(r"</?example>", line.text):
            opened = number if tags[-1] == "<example>" else None
    return inside


def _is_amid_text(above: Entry, line: Line, below: list[Line]) -> bool:
    """A `name` in a block whose text goes on below it. As a key, it would take that text for its own."""
    if not (above.is_block and line.indent and line.key and line.key.name == "name"):
        return False
    following = next((each for each in below if each.content), None)
    return bool(following and following.indent and not (following.key and following.key.is_familiar))


def _ends_text(above: Entry, lines: list[Line]) -> bool:
    """Whether the first line is a field that slid into a block: the last sentence is over, and only data follows."""
    key = lines[0].key
    if not (above.is_block and above.is_prose and _is_finished(above) and key and key.name in FAMILIAR_KEYS):
        return False
    rest = takewhile(lambda line: line.indent, (line for line in lines if line.content and not line.is_comment))
    return not key.is_mistyped and all(map(_is_data, rest))


def _is_data(line: Line) -> bool:
    """A key that is also a word, such as `context` or `tags`, may be a label in the text if words follow it."""
    key = line.key
    if key and key.name in FAMILIAR_KEYS and not (key.name.isalpha() and key.name.islower()):
        return not key.value.endswith((".", "!", "?", "。"))
    return bool(re.fullmatch(r"(?:-|(?:- )?[a-z][\w-]*+:)(?: ++\S*[^\s.,;!?。])?", line.content))


def _parted(line: Line, lines: list[Line]) -> list[Line]:
    """A description that is typed on the name's line gets a line of its own."""
    joined = re.match(r"""name: ++(["']?+)[\w-]++\1[,;]?[ \t]++(?=description:)""", line.text)
    if not joined or any(other.text.startswith("description:") for other in lines):
        return [line]
    at = line.start + joined.end()
    return [Line(line.start, joined[0].rstrip(",; \t"), at), Line(at, line.text[joined.end() :], line.next)]


def _bulleted_key(above: Entry | None, line: Line, taken: set[str]) -> Key | None:
    """A field that is typed as an item, where no list can be."""
    is_possible = line.is_item and not (above and not above.key.value)
    key = line._replace(text=line.text[2:]).key if is_possible else None
    is_field = key and not key.is_mistyped and key.name in FAMILIAR_KEYS and key.name not in taken
    return key if is_field and (above is None or above.line.is_item) else None


def _is_remark(above: Entry | None, line: Line, taken: set[str]) -> bool:
    """A comment in another language's marks, or words after a name, which has only one."""
    is_after_name = above and above.key.name == "name" and above.key.value and "description" in taken
    return line.text.startswith(("//", "<!--")) or bool(is_after_name)


def _is_hash_text(above: Entry | None, line: Line) -> bool:
    return bool(above and line.indent and (above.is_in_quotes or (above.is_prose and line.content[1:2].isdigit())))


def _is_first_child(above: Entry, line: Line, following: list[Line]) -> bool:
    """At the margin, between a key with no value and an indented sibling."""
    key = line.key
    if (
        not above.is_nested
        or above.below
        or line.indent
        or not key
        or not key.value
        or re.match(BLOCK_HEADER, key.value)
    ):
        return False
    is_own_field = key.name in ("name", "description")
    return not is_own_field and any(each.indent and each.key and not each.key.is_mistyped for each in following)


def _as_field(above: Entry, line: Line, key: Key, taken: set[str]) -> str | None:
    """None if the line continues the entry above. Else the doubt, which is empty if it surely starts a field."""
    name = key.name.lower()
    is_wanted = key.is_familiar and name not in taken
    doubt = f"`{key.name}` is taken for a key"
    if line.indent > above.line.indent or (line.indent and not key.is_familiar and not above.key.value):
        return _as_indented_field(above, line, key, is_wanted=is_wanted)
    if not key.is_mistyped:
        return None if _is_sentence(above, key) else ""
    if not above.is_prose:
        return "" if is_wanted or key.mark else doubt
    if key.mark in (":", "=") and key.is_familiar:
        return ""
    if not is_wanted:
        return doubt if key.mark and " " not in key.value else None
    if key.mark or _is_unmistakable(above, key):
        return ""
    return doubt if key.name.islower() and (_is_finished(above) or " " not in key.value) else None


def _is_sentence(above: Entry, key: Key) -> bool:
    """Whether words that YAML takes for a key are more of the text above."""
    if not above.is_prose or re.sub(r"[ -]", "_", key.name.lower()) in {k.replace("-", "_") for k in FAMILIAR_KEYS}:
        return False
    is_awaited = above.is_in_quotes or (above.is_block and not above.below) or not above.written.strip()
    if is_awaited:
        return not re.fullmatch(r"[a-z][\w.-]*", key.name)
    return key.name.count(" ") > 1 or key.name.lower().startswith("use ")


def _is_finished(entry: Entry) -> bool:
    return entry.last_content.endswith((".", "!", "?", '"', "'", "。"))


def _is_unmistakable(above: Entry, key: Key) -> bool:
    """Whether no sentence would go on in this way."""
    is_one_word = bool(re.fullmatch(r"\S*[^\s.,;]", key.value))
    if key.name == "description" or not key.name.isalpha() or (key.name == "name" and is_one_word):
        return True
    return key.name.islower() and _is_finished(above) and (is_one_word or not key.is_mistyped)


def _as_indented_field(above: Entry, line: Line, key: Key, *, is_wanted: bool) -> str | None:
    doubt = _OF_ITS_OWN.format(key.name, above.key.name)
    first = next((each for each in above.below if each.content and not each.is_comment), None)
    if above.is_block or above.is_nested:
        if not is_wanted or key.is_mistyped or (above.key.name == "metadata" and key.name in _METADATA_KEYS):
            return None
        if first and line.indent > first.indent and not above.is_block:
            last = above.below[-1]
            has_value = (last.is_item and not last.key and ":" not in last.content) or (last.key and last.key.value)
            is_stray = has_value and line.indent > last.indent and last.content[-1] not in "|>-+"
            return ("" if key.name == "description" else doubt) if is_stray else None
        if first and (line.indent < first.indent or (first.is_item and not above.is_block)):
            return "" if above.is_block or first.is_item or key.name in ("name", "description") else doubt
        is_missed = key.name == "description" or (key.name == "name" and above.is_block and " " not in key.value)
        return doubt if is_missed else None
    if above.key.value.startswith(("[", "{")) and not above.last_content.endswith(("]", "}")) and not is_wanted:
        return None
    is_closed = above.key.value.startswith(("'", '"')) and not above.is_in_quotes
    if not above.is_prose and (is_closed or above.key.name == "name" or " " not in above.key.value):
        return "" if is_wanted or (not key.is_mistyped and " " not in key.name) else None
    if above.is_in_quotes and line.content.count(above.key.value[0]) == 1 and line.content[-1] == above.key.value[0]:
        return None
    if is_wanted and (is_closed or _is_unmistakable(above, key)) and (key.mark or key.name in ("name", "description")):
        return ""
    if key.is_mistyped or not re.fullmatch(r"[a-z][\w.-]*", key.name) or above.is_in_quotes:
        return None
    return "" if is_closed else doubt if is_wanted or " " not in key.value else None
