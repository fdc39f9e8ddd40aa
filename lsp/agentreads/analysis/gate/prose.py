"""No prose ends up in the frontmatter, which agents keep from the model."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.gate.words import lines_of, words_of
from agentreads.files.source import Source
from agentreads.syntax.frontmatter import Field, Frontmatter, Placement, starts_with_key
from agentreads.syntax.yaml_nodes import Pairs
from agentreads.text.secrets import redact
from agentreads.text.wording import excerpt


def buried_prose(trial: Trial) -> Iterator[Harm]:
    for before, after, _ in trial.edited:
        if prose := _prose_in_frontmatter(after):
            known = lines_of(before.text[: before.parsed(Frontmatter).body_start])
            if line := next((line for line in prose if not lines_of(line) <= known), None):
                yield Harm(HarmKind.TEXT_LOST, f'turn "{excerpt(redact(line.strip()), 40)}" into frontmatter')


def _prose_in_frontmatter(source: Source) -> list[str]:
    head, text = source.parsed(Frontmatter), source.text
    if head.placement is not Placement.TOP:
        return []
    inner = head.inner.of(text)
    if isinstance(head.yaml, Pairs):
        lines = [field.span.of(text) for field in head.fields if _is_sentence(field, text)]
    elif starts_with_key(inner):
        own = {line.rstrip() for f in head.fields if not _is_sentence(f, text) for line in f.span.of(text).splitlines()}
        lines = [line for line in inner.splitlines() if line.rstrip() not in own and re.match(r"[^#\s]", line)]
    else:
        lines = inner.splitlines()
    return [line for line in lines if words_of(line)]


def _is_sentence(field: Field, text: str) -> bool:
    """As in "Note: run the tests.", which is valid YAML."""
    is_named = field.key.casefold() in ("name", "description")
    return field.key[:1].isupper() and not is_named and (" " in field.key or field.span.of(text).endswith((".", "!")))
