"""Where CommonMark sees HTML."""

from __future__ import annotations

import re

from agentreads.records import NamedTuple

_ATTRIBUTE = r"""\s++[A-Za-z_:][\w.:-]*+(?:\s*+=\s*+(?:[^\s"'=<>`]++|'[^']*+'|"[^"]*+"))?"""
TAG = rf"<[A-Za-z][A-Za-z0-9-]*+(?:{_ATTRIBUTE})*+\s*+/?>|</[A-Za-z][A-Za-z0-9-]*+\s*+>"

_VERBATIM_TAGS = ("pre", "script", "style", "textarea")
_BLOCK_TAG_NAMES = """address article aside base basefont blockquote body caption center col colgroup dd details dialog
    dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hr html iframe
    legend li link main menu menuitem nav noframes ol optgroup option p param search section summary table tbody td
    tfoot th thead title tr track ul"""
BLOCK_TAGS = frozenset(_BLOCK_TAG_NAMES.split())
_CLOSERS = (("<!--", "-->"), ("<?", r"\?>"), ("<![CDATA[", r"\]\]>"))


class HtmlEnd(NamedTuple):
    closer: re.Pattern[str] | None  # None: the block runs to the next blank line.


def html_block_end(line: str, first: int, *, in_paragraph: bool) -> HtmlEnd | None:
    """How the HTML block that starts here ends, or None if none starts."""
    for opener, closer in _CLOSERS:
        if line.startswith(opener, first):
            return HtmlEnd(re.compile(closer))
    if re.compile("<![A-Za-z]").match(line, first):
        return HtmlEnd(re.compile(">"))
    if tag := re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]*+)(?= |/?>|$)").match(line, first):
        name = tag[2].lower()
        if name in _VERBATIM_TAGS and not tag[1]:
            return HtmlEnd(re.compile(f"</(?:{'|'.join(_VERBATIM_TAGS)})>", re.I))
        if name in BLOCK_TAGS:
            return HtmlEnd(None)
    if not in_paragraph and re.compile(f"(?:{TAG}) *$").match(line, first):
        return HtmlEnd(None)
    return None
