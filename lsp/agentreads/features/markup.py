"""Markdown for hovers. Users' text goes in only through `escaped`, `code` or `fenced`, so it stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from agentreads.text.hidden import spelled_out
from agentreads.text.wording import listed, printable

_FENCED = r"(?ms)^(`{3,})\w*\n(.*?)\n\1$"
_TABLE_HEAD = r"(?m)^\|.*\|\n\|(?: :-- \|)+\n"
_INLINE = r"\\(?P<escaped>[!-/:-@[-`{-~])|(?P<ticks>`+)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)|\*\*|^\*|\*$"


def escaped(text: str) -> str:
    """Also what a renderer would turn into a link by itself: `www.a.b`, `a://b`, `a@b.c`."""
    return re.sub(r"[\\`*_\[\]<>|&~!#$@]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))


def code(text: str) -> str:
    text = printable(text).replace("|", "¦")  # A pipe would end a table's cell, even here.
    ticks = "`" * (_longest_run(text) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def fenced(text: str, language: str = "markdown") -> str:
    text = spelled_out(text).strip("\ufeff\r\n")
    lines = ("\t".join(map(printable, line.split("\t"))) for line in re.split(r"\r\n?|\n", text))
    fence = "`" * max(3, _longest_run(text) + 1)
    return "\n".join((fence + language, *lines, fence))


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, [":--"] * len(head), *rows))


def by_agent(heading: str, answers: Iterable[tuple[str, str]]) -> str:
    """One line where the agents agree, and a table where they differ. An answer is an agent's title and Markdown."""
    titles: dict[str, list[str]] = {}
    for title, answer in answers:
        titles.setdefault(answer, []).append(title)
    if len(titles) > 1:
        # VS Code draws no rule and hardly any gap between columns, so the names must stand out by themselves.
        return table(("Agent", heading), ((f"**{', '.join(names)}**:", answer) for answer, names in titles.items()))
    return "".join(f"**{listed(names)}**: {answer}" for answer, names in titles.items())


def plain(markdown: str) -> str:
    """What this module writes, for a client that shows text as it is."""
    parts = re.split(_FENCED, markdown)
    prose, blocks = map(_plain_prose, parts[::3]), (*parts[2::3], "")
    return "".join(text + block for text, block in zip(prose, blocks, strict=True))


def _plain_prose(markdown: str) -> str:
    lines = re.sub(_TABLE_HEAD, "", markdown).replace("\n\n---\n\n", "\n\n").split("\n")
    rows = (line[2:-2].replace(" | ", " ", 1) if line.startswith("| ") else line for line in lines)
    return "\n".join(re.sub(_INLINE, _plain_inline, row) for row in rows)


def _plain_inline(found: re.Match[str]) -> str:
    text = found["escaped"] or found["code"] or ""
    return text[1:-1] if found["code"] and "`" in text else text
