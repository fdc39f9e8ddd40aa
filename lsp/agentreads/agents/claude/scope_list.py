"""The patterns that a rule's scope was meant to have, and the one way to write them that is always read right."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agentreads.loading.braces import split_at_commas, without_list_brackets
from agentreads.syntax.frontmatter import scalar_for

_QUOTES = "\"'“”‘’`"


def patterns_in(value: str) -> tuple[list[str], list[str]]:
    """With the comments among them. Quotes and brackets may be left open, and a dash may lack its space."""
    lines = [re.split(r"(?:^|\s+)(?=#)", line.strip(), maxsplit=1) for line in value.strip().splitlines()]
    joined = ",".join(re.sub(r"^(?:-\s*|\* +|[|>][+-]?$)", "", line[0]) for line in lines).strip(", ")
    joined = without_list_brackets(joined)
    items = split_at_commas(re.sub(f"[{_QUOTES}] +[{_QUOTES}]", ",", joined))
    return list(filter(None, map(_pattern, items))), [comment for line in lines for comment in line[1:]]


def _pattern(item: str) -> str:
    bare = (item.replace("\\\\", "\\") if item.startswith('"') else item).strip(_QUOTES + " ")
    return anchored(bare[2:]) if bare.startswith("./") and bare[2:] else bare


def has_prose(patterns: Iterable[str]) -> bool:
    """Words with spaces, other than a path such as `My Docs/**`: the body may have run into the list."""
    return any(" " in each and not re.fullmatch(r"[^/]*+/.*(?:\*|\.\w+)", each) for each in patterns)


def as_list(patterns: Iterable[str], above: Iterable[str], end: str) -> str:
    return end.join((*above, "paths:", *(f"  - {scalar_for(pattern)}" for pattern in patterns)))


def anchored(pattern: str) -> str:
    """Without a slash in the middle, a pattern would match at any depth."""
    return pattern if "/" in pattern.removesuffix("/**").rstrip("/") and pattern[0] != "*" else "/" + pattern
