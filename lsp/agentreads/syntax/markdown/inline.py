"""What stands inside one paragraph or heading."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection

from agentreads.syntax.markdown.emphasis import Delimiter, delimiter_at, pair_delimiters
from agentreads.syntax.markdown.html import TAG
from agentreads.text.regex import regex
from agentreads.text.spans import Span

_SPECIAL = regex(r"\\[!-/:-@\[-`{-~\r\n]|`+|<|!?\[|\]|\*+|_+")
_AUTOLINK = r"<(?:[A-Za-z][A-Za-z0-9+.-]{1,31}:[^\s<>]*+|[\w.!#$%&'*+/=?^`{|}~-]++@[A-Za-z0-9][A-Za-z0-9.-]*+)>"
_DESTINATION = r"<((?:[^<>\n\\]|\\.)*+)>|(?!<)((?:[^\s()\\]|\\.|\((?:[^\s()]|\([^\s()]*+\))*+\))*+)"
_TITLE = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\)"""
_TARGET = rf"\(\s*+(?:{_DESTINATION})(?:\s++(?:{_TITLE}))?\s*+\)"
_MAX_TARGET = 4096  # Keeps a text full of unclosed "](" linear.


def normal_label(label: str) -> str:
    return " ".join(label.split()).casefold()


class Inline:
    """Offsets are within the text given. `labels` are the document's link definitions, normalised."""

    def __init__(self, text: str, labels: Collection[str] = (), tag: str = TAG) -> None:
        self.code: list[Span] = []  # With the backticks.
        self.stray_backticks: list[Span] = []
        self.comments: list[Span] = []
        self.destinations: list[Span] = []  # Of links and images.
        self._markup: list[Span] = []  # All that is not plain text.
        self._text = text
        self._labels = labels
        self._tag = tag
        self._delimiters: list[Delimiter] = []
        self._brackets: list[tuple[Span, int]] = []  # Each with the number of delimiters before it.
        self._last_link = -1
        self._backticks: dict[int, list[int]] | None = None
        self._last_comment_end = text.rfind("-->")
        self._scan()

    def runs(self) -> list[Span]:
        """The stretches of plain text between markup."""
        runs = []
        done = 0
        for start, end in sorted(self._markup):
            if start > done:
                runs.append(Span(done, start))
            done = max(done, end)
        return [*runs, Span(done, len(self._text))] if done < len(self._text) else runs

    def _scan(self) -> None:
        offset = 0
        while found := _SPECIAL.search(self._text, offset):
            start, offset = found.span()
            mark = found[0][0]
            if mark == "\\":
                self._markup.append(Span(start, offset))
            elif mark == "`":
                offset = self._code_span(start, offset)
            elif mark == "<":
                offset = self._angle_bracket(start)
            elif mark in "![":
                self._brackets.append((Span(start, offset), len(self._delimiters)))
            elif mark == "]":
                offset = self._close_bracket(start)
            else:
                self._delimiters.append(delimiter_at(self._text, start, offset))
        self._markup += pair_delimiters(self._delimiters)

    def _code_span(self, start: int, end: int) -> int:
        if self._backticks is None:
            self._backticks = {}
            for run in re.finditer("`+", self._text):
                self._backticks.setdefault(len(run[0]), []).append(run.start())
        closers = self._backticks.get(end - start, [])
        index = bisect_left(closers, end)
        if index == len(closers):
            self.stray_backticks.append(Span(start, end))
            return end
        span = Span(start, closers[index] + end - start)
        self.code.append(span)
        self._markup.append(span)
        return span.end

    def _angle_bracket(self, start: int) -> int:
        if self._text.startswith("<!--", start) and self._last_comment_end >= start + 2:
            span = Span(start, self._text.find("-->", start + 2) + 3)
            self.comments.append(span)
        elif found := re.compile(f"{_AUTOLINK}|{self._tag}").match(self._text, start, start + _MAX_TARGET):
            span = Span(*found.span())
        else:
            return start + 1
        self._markup.append(span)
        return span.end

    def _close_bracket(self, at: int) -> int:
        if not self._brackets:
            return at + 1
        opener, delimiters_before = self._brackets.pop()
        is_image = opener.end - opener.start == 2
        if not is_image and opener.start < self._last_link:  # A link cannot hold a link.
            return at + 1
        end = self._link_end(opener, at)
        if not end:
            return at + 1
        self._markup += pair_delimiters(self._delimiters[delimiters_before:])
        del self._delimiters[delimiters_before:]
        if is_image:
            self._markup.append(Span(opener.start, end))
        else:
            self._markup += [opener, Span(at, end)]
            self._last_link = at
        return end

    def _link_end(self, opener: Span, at: int) -> int:
        text = self._text
        if text.startswith("(", at + 1) and (found := re.compile(_TARGET).match(text, at + 1, at + _MAX_TARGET)):
            self.destinations.append(Span(*found.span(1 if found[1] is not None else 2)))
            return found.end()
        if not self._labels or at - opener.end > 999:
            return 0
        reference = re.compile(r"\[([^\[\]]{0,999})\]").match(text, at + 1)
        label = reference[1] if reference and reference[1] else text[opener.end : at]
        if normal_label(label) not in self._labels:
            return 0
        return reference.end() if reference else at + 1
