"""Cursor's server does the matching, and nobody says how. So a path matches here if it does under any reading."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.files.memo import cached
from agentreads.files.patterns import Patterns
from agentreads.files.snapshot import Snapshot
from agentreads.loading.braces import expand_braces, split_at_commas, without_list_brackets
from agentreads.model.activation import GlobDialect

_QUOTES = "\"'“”‘’`"


def meant_patterns(written: str) -> tuple[list[str], list[str]]:
    """The patterns of a list in any notation, and the comments among them."""
    lines = [re.split(r"(?:^|(?<=\s))(?=#)", line.strip(), maxsplit=1) for line in written.strip().splitlines()]
    joined = ",".join(re.sub(r"^(?:-\s*|[|>][+-]?$)", "", line[0].strip()) for line in lines).strip(", ")
    joined = without_list_brackets(joined)
    patterns = [item.strip(_QUOTES + " ") for item in split_at_commas(joined)]
    return [each for each in patterns if each not in ("", "null", "~")], [part for line in lines for part in line[1:]]


def _readings(glob: str) -> Iterator[str]:
    """In the syntax of `.gitignore`, where a folder stands for all that is in it."""
    grouped = re.sub(r"@?\(([^()]*)\)", lambda group: "{" + group[1].replace("|", ",") + "}", glob)
    grouped = re.sub(r"[?*+!]\{[^{}]*\}", "*", grouped) if re.search(r"[?*+!]\(", glob) else grouped
    for spelling in dict.fromkeys((glob, grouped, glob.replace("\\", "/"))):
        for pattern in expand_braces(spelling):
            pattern = re.sub(r"\*\*(?=[^/*])", "**/*", re.sub(r"^(?:\.{0,2}/|\*\*/)+", "", pattern)) or "*"
            yield f"**/{pattern}"
            if "[" in pattern:  # A route's folder, such as `[id]`.
                yield "**/" + re.sub(r"(?<!\\)[\[\]]", r"\\\g<0>", pattern)


@cached
def _compiled(fs: Snapshot, globs: tuple[str, ...]) -> tuple[Patterns, list[Patterns]]:
    """The server may also put together again what the client cut at a comma."""
    texts = dict.fromkeys(text.lower() for text in (*globs, *meant_patterns(",".join(globs))[0]))
    wanted = Patterns(reading for text in texts if not text.startswith("!") for reading in _readings(text))
    return wanted, [Patterns([f"/{text[1:]}"]) for text in texts if text.startswith("!")]


def _matches(fs: Snapshot, globs: tuple[str, ...], path: str) -> bool:
    """Taken by itself, `!pattern` matches every other file."""
    wanted, negated = _compiled(fs, globs)
    return wanted.covers(path.lower()) or not all(patterns.verdict(path.lower()) for patterns in negated)


ANY_READING = GlobDialect("the most generous reading, since Cursor's own is not known", _matches)
