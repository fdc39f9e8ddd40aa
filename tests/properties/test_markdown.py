"""Our Markdown scanner against markdown-it-py."""

import re

from hypothesis import assume, given
from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll

from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.markdown.outline import PROSE, Outline, shifted
from agentreads.text.lines import LineIndex
from tests.properties.effort import tried
from tests.properties.texts import LINE_ENDS, MARKDOWN, joined

TEXTS = joined(MARKDOWN, MARKDOWN, MARKDOWN, LINE_ENDS, max_size=20)
LIBRARY = MarkdownIt("commonmark")
LIBRARY.normalizeLink = str
KNOWN_DIFFERENCES = (
    # The library lets a quote go on after four spaces. CommonMark allows three.
    r">[^\r\n]*[\r\n]+[ >]*(?: {4}|\t)[ \t]*>",
)


def flat(tokens):
    for token in tokens:
        yield token
        yield from flat(token.children or ())


def squeezed(code):
    return re.sub(r"[\s`>]", "", code)


def ours(text):
    outline, lines = Outline(text), LineIndex(text)
    prose = [block for block in outline.blocks if block.kind in PROSE]
    return {
        "fences": [lines.line_of(block.start) for block in outline.blocks if block.kind is BlockKind.FENCE],
        "code": [squeezed(span.of(text)) for block in prose for span in shifted(outline.inline(block).code, block)],
        "targets": sorted(unescapeAll(span.of(text)) for span in outline.destinations()),
    }


def theirs(text):
    tokens = list(flat(LIBRARY.parse(text)))
    links = [token for token in tokens if token.type in ("link_open", "image") and token.markup != "autolink"]
    return {
        "fences": [token.map[0] for token in tokens if token.type == "fence"],
        "code": [squeezed(token.content) for token in tokens if token.type == "code_inline"],
        "targets": sorted(token.attrs.get("href", token.attrs.get("src")) for token in links),
    }


def is_known_difference(text):
    return any(re.search(pattern, text) for pattern in KNOWN_DIFFERENCES)


@tried(500)
@given(TEXTS)
def test_fences_code_spans_and_link_targets_agree(text):
    assume(not is_known_difference(text))
    assert ours(text) == theirs(text)
