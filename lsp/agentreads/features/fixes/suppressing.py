"""The fix that silences a finding, with a comment that changes neither how the text renders nor what it imports."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator

from agentreads.agents import AGENTS
from agentreads.analysis.gate import harms, titled
from agentreads.analysis.projects.layout import settings_format
from agentreads.analysis.projects.project import Project
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.file_pattern import Format
from agentreads.model.finding import SUPPRESSION_MARK, Finding, Fix
from agentreads.syntax.data import DataError, read_jsonc
from agentreads.syntax.frontmatter import Field, Frontmatter, Placement
from agentreads.syntax.markdown.blocks import Block, BlockKind, Container
from agentreads.syntax.markdown.outline import PROSE, Outline, span_at
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.prose import is_prose
from agentreads.syntax.yaml_nodes import YamlError
from agentreads.text.spans import Edit, Span, apply_edits, first_line, line_around, line_ending, text_start

_Insertion = tuple[int, str]
# What must stay last on a line: a row's last bar, or a hard break.
_TAIL = r"(?:(?<![ \t])[ \t]*+(?<!\\)\||(?<!\\)\\)?(?<![ \t])[ \t]*+\Z"
_OURS = rf"<!-- {SUPPRESSION_MARK}(?:-file)? [a-z0-9-]+ -->"


def suppressing(fs: Snapshot, project: Project, finding: Finding) -> Fix | None:
    """None where the comment would be code, would turn an empty file into one that loads, or has no harmless place."""
    source = fs.source(finding.path)
    if source is None or source.is_partial or not source.is_utf8 or source.is_utf16:
        return None
    text, form = source.text, _format(source.path)
    if form is None or form is Format.JSON or not text[text_start(text) :].strip():
        return None
    meaning = {Format.TOML: _toml_meaning, Format.JSONC: _jsonc_meaning}.get(form, _markdown_meaning)
    before = meaning(text)
    for at, comment in _insertions(source, finding.code, finding.span):
        edits = (Edit(source.path, Span(at, at), comment),)
        if meaning(apply_edits(text, edits)) == before:
            where = "in this file" if f"{SUPPRESSION_MARK}-file" in comment else "here"
            fix = Fix(f"Ignore {finding.code} {where}", False, edits)
            return titled(fix, harms(fs, project, fix, (place.path for place in finding.via)))
    return None


def _format(path: str) -> Format | None:
    if path.endswith((".toml", ".jsonc")):
        return Format(path.rpartition(".")[2])
    return Format.MARKDOWN if is_prose(path) else settings_format(path)


def _insertions(source: Source, code: str, span: Span) -> Iterator[_Insertion]:
    """Best first."""
    text, end = source.text, line_ending(source.text)
    if (form := _format(source.path)) is not Format.MARKDOWN:
        opener, line = "#" if form is Format.TOML else "//", line_around(text, span.start)
        margin = line.of(text).removesuffix(line.of(text).lstrip(" \t")) if form is Format.JSONC else ""
        yield line.start, f"{margin}{opener} {SUPPRESSION_MARK} {code}{end}"
        yield text_start(text), f"{opener} {SUPPRESSION_MARK}-file {code}{end}"
        return
    frontmatter, outline = source.parsed(Frontmatter), source.parsed(outline_of)
    field = frontmatter.field_at(span.start) if frontmatter.placement is Placement.TOP else None
    if field and not _is_inside_a_value(frontmatter, field):
        yield field.key_span.start, f"# {SUPPRESSION_MARK} {code}{end}"
    # Nothing may come before frontmatter, and a finding about the whole file has no line of its own.
    is_about_file = span == first_line(text) and not code.startswith("import-")
    if span.start >= frontmatter.span.end and not is_about_file and (block := outline.block_at(span.start)):
        yield from _near(outline, block, line_around(text, span.start), f"<!-- {SUPPRESSION_MARK} {code} -->")
    comment = f"<!-- {SUPPRESSION_MARK}-file {code} -->{end}"
    if all(block.is_closed for block in outline.blocks[-1:]):
        yield len(text), (end if text.endswith("\n") else end * 2) + comment
    if frontmatter.placement in (Placement.TOP, Placement.ABSENT):
        yield frontmatter.body_start, comment


def _is_inside_a_value(frontmatter: Frontmatter, field: Field) -> bool:
    """A line of a quoted value can look like a field."""
    earlier = frontmatter.fields[: frontmatter.fields.index(field)]
    is_valid = not isinstance(frontmatter.yaml, YamlError)
    return is_valid and any(isinstance(frontmatter.alone(each), YamlError) for each in earlier)


def _near(outline: Outline, block: Block, line: Span, comment: str) -> Iterator[_Insertion]:
    """A line of its own would split a list, a table or a paragraph, so it goes only above a block."""
    text, end = outline.text, line_ending(outline.text)
    first = line_around(text, block.start)
    margin = text[first.start : block.start]
    if block.kind is BlockKind.INDENTED:
        if block.container is Container.TOP:
            yield first.start, comment + end
    elif (line == first or block.kind is BlockKind.FENCE) and not margin.strip(" \t>"):
        yield first.start, margin + comment + end
    if block.kind in PROSE or (block.kind is BlockKind.HTML and _ends_in_text(outline, block, line)):
        closing = r"(?<![ \t])[ \t]++#++[ \t]*+\Z|" if block.kind is BlockKind.HEADING else ""
        if tail := re.compile(closing + _TAIL).search(text, *line):
            yield tail.start(), f" {comment}"


def _ends_in_text(outline: Outline, block: Block, line: Span) -> bool:
    """Not in a comment, in a tag, or in an element that keeps its blanks."""
    html = outline.text[block.start : line.end]
    is_verbatim = re.search(r"(?i)<(?:pre|script|style|textarea)\b", html)
    return not (is_verbatim or span_at(outline.comments(block), line.end) or html.rfind("<") > html.rfind(">"))


def _markdown_meaning(text: str) -> object:
    outline = outline_of(text)
    blocks = [(block.kind, block.container, words) for block in outline.blocks if (words := _words(outline, block))]
    return blocks, [[token.path for token in agent.importing.scan(text)] for agent in AGENTS if agent.importing]


def _words(outline: Outline, block: Block) -> object:
    """What a reader sees of a block, and where its markup stands, but for our comments."""
    own = block.inline_text(outline.text)
    if block.kind is BlockKind.HTML:
        return re.sub(_OURS, "", own).split()
    if block.kind not in PROSE:
        return own
    inline = outline.inline(block)
    plain = "".join("".join(run.of(own) for run in inline.runs()).split())
    others = [span.of(own) for span in inline.comments if not re.fullmatch(_OURS, span.of(own))]
    shown = own.count(SUPPRESSION_MARK) - sum(span.of(own).count(SUPPRESSION_MARK) for span in inline.comments)
    images = re.findall(r"!\[[^\[\]]*+\]", own)
    return plain, others, shown, images, len(inline.code), len(inline.destinations)


def _jsonc_meaning(text: str) -> object:
    data = read_jsonc(text)
    return None if isinstance(data, DataError) else repr(data)


def _toml_meaning(text: str) -> object:
    try:
        return repr(tomllib.loads(text[text_start(text) :]))
    except (tomllib.TOMLDecodeError, RecursionError):
        return None
