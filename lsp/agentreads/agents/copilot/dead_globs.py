"""Globs that cannot match what their author meant, whatever files there are."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.agents.copilot.frontmatter import read_header
from agentreads.agents.copilot.globs import split_at_commas
from agentreads.files.paths import relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import Scope
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit, apply_edits
from agentreads.text.wording import excerpt

_QUOTES = "\"'“”‘’` "
_MAX_CORRECTIONS = 8
_MAX_GLOBS = 200  # A file shows no more findings.
_GROUP = r"@?\(([^()|]*\|[^()]*)\)"


def meant_globs(value: str) -> tuple[list[str], list[str]]:
    """From a value that need not be valid YAML, with the comments in it."""
    lines = [re.split(r"(?:^|\s)(?=#)", line.strip(), maxsplit=1) for line in value.strip().splitlines()]
    joined = ",".join(re.sub(r"^-\s+|^[|>][+-]?$", "", line[0].strip()) for line in lines).strip(", ")
    if joined.startswith("[") and joined.endswith("]"):
        joined = joined[1:-1]
    globs = [glob.strip(_QUOTES).removeprefix("./") for glob in split_at_commas(joined)]
    return list(filter(None, globs)), [comment for line in lines for comment in line[1:]]


def dead_globs(fs: Snapshot, scope: Scope, holder: str, *, is_certain: bool) -> Iterator[LoaderIssue]:
    """`is_certain` is false where another agent gives the same glob another meaning."""
    text = fs.text(scope.path)
    for glob, span in scope.globs[:_MAX_GLOBS]:
        shown = excerpt(glob)
        if glob.startswith("!") and len(scope.globs) > 1:
            message = f"`{shown}` excludes nothing in {WHO}, which load{S} this rule for any file outside it."
            yield LoaderIssue(
                LoaderIssueKind.ALWAYS_ON, scope.path, span, message, cause=glob, advice="Name only the files meant."
            )
            continue
        meant, reasons = glob, list[str]()
        while len(reasons) < _MAX_CORRECTIONS and (step := _corrected(fs, meant, scope.bases[0], holder)):
            meant = step[0]
            reasons.append(step[1])
        if reasons:
            message = f"In {WHO}, `{shown}` never matches the files meant: {reasons[0]}."
            edited = apply_edits(text, [Edit(scope.path, span, meant)])
            header = read_header(edited) if span.of(text) == glob else None
            stays_valid = header and (header.error is None or read_header(text).error is not None)
            replacement = meant if header and stays_valid and meant in header.globs else None
            advice, title = f"Write `{excerpt(meant)}`.", f"Write {excerpt(meant)}"
            yield LoaderIssue(
                LoaderIssueKind.NEVER_ON, scope.path, span, message, replacement, glob, advice, title, is_certain
            )


def _corrected(fs: Snapshot, glob: str, root: str, holder: str) -> tuple[str, str] | None:
    """The glob with its first mistake corrected, and what that was."""
    if len(glob) > 1000:
        return None
    if glob.startswith("/") and glob.strip("/"):
        return glob.lstrip("/"), "a glob cannot start with `/`"
    if (tight := re.sub(r"\{[^{}]*\}", lambda group: re.sub(r"\s*,\s*", ",", group[0]), glob)) != glob:
        return tight, "a space in braces is part of the name"
    if group := re.search(_GROUP, glob):
        return f"{glob[: group.start()]}{{{group[1].replace('|', ',')}}}{glob[group.end() :]}", "there is no `(a|b)`"
    if "/" not in glob and re.search(r"\\(?:\*\*|\w)|\*\*\\", glob):
        return glob.replace("\\", "/"), "a backslash does not separate folders"
    if "/" in glob and (deep := re.sub(r"(?<![^/])\*\*(?=\.[^/]+$)", "**/*", glob)) != glob:
        return deep, "`**` enters subfolders only where it stands alone between slashes"
    bare = glob.removeprefix("./")
    named = re.match(r"[^*?{\\]*\][^*?{\\/]*(?=/|$)", bare)
    if named and "[" in named[0] and fs.entry(resolve(root, named[0])).exists:
        # VS Code knows no escape with a backslash.
        return re.sub(r"[][]", "?", named[0]) + bare[named.end() :], "brackets mark a set of characters"
    is_plain = not re.search(r"[*?\[{\\]", bare)
    if bare.strip("/.") and (bare.endswith("/") or (is_plain and fs.entry(resolve(root, bare)).is_folder)):
        return bare.rstrip("/") + "/**", "a folder's name does not match the files in it"
    first = bare.partition("/")[0]
    is_named = "/" in bare and first.strip(".") and not re.search(r"[*?\[{\\]", first)
    if holder != root and is_named and not fs.present(root, (first,)) and fs.present(holder, (first,)):
        return f"{relative(holder, root)}/{bare}", "globs start at the repository root, wherever the rule lies"
    return None
