"""Reading only the chunk around a token, or nothing if it has no markup, gives what reading the whole text gives."""

import random
import re

import pytest

from agentreads.agents.claude import imports
from agentreads.syntax import mentions
from agentreads.syntax.markdown import chunks
from agentreads.syntax.mentions import mention_at, mention_offsets, outline_of

PROSE = ("", "", "", "", "Text", "Text", "# Title", "@a.md", "@a.md", "See @a.md now", "---", "===", "  ")
INLINE = ("`@a.md`", "a ` @a.md", "*a @a.md*", "[x](y) @a.md", "[ @a.md ]")
FENCES = ("```", "```", "```sh", "````", "~~~", "``` ", "  ```", "    ```", "```a`", "- ```", "> ```")
NESTED = ("- @a.md", "- `a @a.md b`", "  @a.md", "    @a.md", "\t@a.md", "1. a", "-", "> @a.md")
HTML = ("<div>", "<!--", "-->", "- <!--", "> <pre>", "<!-- @a.md -->", "a <!-- b")
LINES = PROSE + INLINE + FENCES + NESTED + HTML


def reading(text):
    outline = outline_of(text)
    return imports.scan(text), [mention_at(outline, at) for at in mention_offsets(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_chunks_change_no_verdict(monkeypatch, line_end):
    count = 3000
    dice = random.Random(0)
    texts = [line_end.join(dice.choices(LINES, k=dice.randint(2, 12))) for _ in range(count)]
    assert sum(bool(chunks._fresh_starts(text, 0)) for text in texts) > count / 30
    by_chunk = [reading(text) for text in texts]

    monkeypatch.setattr(chunks, "_fresh_starts", lambda text, start: [])
    monkeypatch.setattr(imports, "_PLAIN", re.compile("(?!)"))
    monkeypatch.setattr(mentions, "_NO_MARKUP_YET", re.compile("(?!)"))

    assert [text for text, found in zip(texts, by_chunk, strict=True) if reading(text) != found] == []
