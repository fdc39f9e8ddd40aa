"""Private keys, and tokens of a well-known shape."""

from __future__ import annotations

import re

from agentreads.records import NamedTuple
from agentreads.text.spans import Span

SHORTEST_SECRET = 20

_KEY_BODY = r"(?:\s|\\n)++(?:[\w-]++: [^\n]{0,200}+\s++){0,8}+[A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\s]|\\n)*+"
_PRIVATE_KEY = rf"-----BEGIN [A-Z ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_KEY_BODY}"
# What it is, text that each one holds (a fast first test), and its shape.
_SHAPES = (
    ("an AWS access key", "AKIA", r"\bAKIA[A-Z2-7]{16}\b"),
    *(("a GitHub token", f"gh{letter}_", r"gh(?<!\wgh)[pousr]_[A-Za-z0-9]{36,}") for letter in "pousr"),
    ("a GitHub token", "github_pat_", r"github_pat_\w{60,}"),
    ("a GitLab token", "glpat-", r"glpat-[\w-]{20,}"),
    ("an Anthropic key", "sk-ant-", r"sk-ant-[a-z]+\d\d-[\w-]{40,}"),
    ("an OpenAI key", "sk-", r"sk-(?<![\w-]sk-)(?:(?:proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{48}\b)"),
    ("a Slack token", "xox", r"xox[abprs]-\d{8,}-[A-Za-z0-9-]{20,}"),
    ("a Stripe key", "k_live_", r"\b[sr]k_live_[A-Za-z0-9]{24,}"),
    ("a Google API key", "AIza", r"AIza[\w-]{35}"),
    ("an npm token", "npm_", r"npm_[A-Za-z0-9]{36}\b"),
    ("a Hugging Face token", "hf_", r"hf_(?<!\whf_)[A-Za-z0-9]{34}\b"),
)
_WORD_SHAPE = bytes(ord("w") if chr(byte).isalnum() or chr(byte) in "_-" else 0 for byte in range(256))
_LONG_WORD = b"w" * SHORTEST_SECRET
_PLACEHOLDER = r"(?i)example|placeholder|your|dummy|sample|fake|redacted|xxxx|12345678|abcdefgh"


class Secret(NamedTuple):
    span: Span
    kind: str


def find_secrets(text: str) -> list[Secret]:
    words = _long_words(text)
    # Most text has few words as long as a token, and none of them is marked as one.
    shapes = [(kind, shape) for kind, marker, shape in _SHAPES if marker in words] if words else []
    if "PRIVATE KEY" in text:
        shapes.append(("a private key", _PRIVATE_KEY))
    return sorted(
        Secret(Span(found.start(), found.start() + len(found[0].rstrip())), kind)
        for kind, shape in dict.fromkeys(shapes)
        for found in re.finditer(shape, text)
        if not _is_placeholder(found[0])
    )


def _long_words(text: str) -> str:
    outline = text.encode("ascii", "replace").translate(_WORD_SHAPE) + b"\0"
    words = []
    end = 0
    while (start := outline.find(_LONG_WORD, end)) >= 0:
        end = outline.index(0, start)
        words.append(text[start:end])
    return " ".join(words)


def _is_placeholder(token: str) -> bool:
    if token.startswith("-----"):
        return len(set(token.rpartition("-----")[2])) < 16
    return len(set(token[-16:])) < 8 or bool(re.search(_PLACEHOLDER, token))


def redact(text: str) -> str:
    """The text with each secret masked. Offsets and lines stay as they were."""
    pieces = []
    done = 0
    for (start, end), _ in find_secrets(text):
        if start >= done:
            pieces += [text[done:start], re.sub(r"[^\r\n]", "•", text[start:end])]
            done = end
    return "".join(pieces) + text[done:]


def redact_env(text: str) -> str:
    """A `.env` file with all but the names masked: a value may run over several lines."""
    line = r"((?:export )?[A-Z_][A-Z0-9_]*+=(?=[^=\r\n]))?([^\r\n]+)"
    return re.sub(line, lambda found: (found[1] or "") + "•" * len(found[2]), text)


def is_env_file(name: str) -> bool:
    """`.env` and its variants, but not the templates that are meant to be shared."""
    is_env = name == ".env" or name.startswith(".env.")
    return is_env and not name.endswith(("example", "sample", "template", "dist", "defaults", "schema", ".md"))
