"""The places where a text names another file, and how to write them again for another place."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from enum import Enum
from urllib.parse import unquote

from agentreads.agents import AGENTS
from agentreads.analysis.projects.layout import is_skill_name
from agentreads.authoring.import_intent import Intent, named_file, named_with_backslashes
from agentreads.authoring.import_paths import importable
from agentreads.files.paths import SEP, is_inside, name_of, parent, relative, resolve
from agentreads.files.permissions import is_read_only
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.files.splice import is_editable
from agentreads.model.document import Token
from agentreads.records import NamedTuple
from agentreads.rules.imports.verdicts import MAX_ATTEMPTS
from agentreads.syntax.addresses import other_links
from agentreads.syntax.links import Link, as_link, label_edits, links, percent_escaped, possible_paths
from agentreads.syntax.markdown.outline import PROSE, shifted
from agentreads.syntax.mentions import MarkdownContext, mention_at, mention_offsets, outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Edit, Span

_NOT_PROSE = (MarkdownContext.CODE, MarkdownContext.INDENTED, MarkdownContext.COMMENT)
_BARE_PATH = r"`(?=[^`]*[./])[\w.][\w./-]{0,255}`"


class Form(Enum):
    IMPORT = "import"
    LINK = "link"  # Also an image, a reference definition, or an address in HTML.
    CODE = "code"  # A skill's own file, in backticks.


class FileReference(NamedTuple):
    form: Form
    span: Span  # Of the path as written: no `@`, no fragment.
    path: str  # Without its escapes.
    target: str  # It exists. Links on the way to it are not resolved.
    root: str | None = None  # Where the path starts, if that is the project's root and not the file's folder.

    @property
    def extent(self) -> Span:
        """With an import's `@`."""
        return Span(self.span.start - (self.form is Form.IMPORT), self.span.end)


def can_rewrite(source: Source) -> bool:
    """An editor that saved a file in another encoding would spoil the bytes that it could not read."""
    saved = Snapshot().source(source.path) if "\ufffd" in source.text else None  # Unsaved text no longer tells.
    return is_editable(source) and source.is_utf8 and (saved is None or saved.is_utf8)


def can_follow(source: Source) -> bool:
    """Whether it may be edited for the sake of another file, where nobody is there to answer a failed save."""
    return can_rewrite(source) and not is_read_only(source.path)


def file_references(
    fs: Snapshot, source: Source, home: str | None, base: str | None = None, root: str | None = None
) -> list[FileReference]:
    """Those that lead somewhere, in the order of the text. Paths start from the file's real folder, or from `base`.

    Given the project's `root`, also the links that start there, such as `[a](/docs/a.md)`.
    """
    base = base or parent(source.path)
    found = list(_imports(fs, source, base, home)) if "@" in source.text else []
    if is_prose(source.path):
        found += _links(fs, source, base, root)
    return sorted(found, key=lambda reference: reference.span)


def link_targets(source: Source, root: str) -> list[tuple[str, str]]:
    """Each link's path and where it leads, be there a file or not."""
    written = source.parsed(_written_paths) if is_prose(source.path) else []
    starts = ((path, root if path.startswith("/") else parent(source.path)) for _, path, code in written if not code)
    return [(path, resolve(start, path.lstrip("/"))) for path, start in starts]


def may_name(source: Source, real: str) -> bool:
    """Whether the text holds the name, however it is escaped, or lies in there itself."""
    text, name = source.parsed_text, name_of(real)
    if name in text or is_inside(source.path, real):
        return True
    return name in unquote(text.replace("\\", "").replace("&amp;", "&"))


def may_point_to(fs: Snapshot, source: Source, real: str) -> bool:
    """To a file, or into a folder. It spares most files the parsing, and is never wrongly false."""
    text, base = source.parsed_text, parent(source.path)
    if may_name(source, real):
        return True
    # A path may hide the name behind a symbolic link.
    named = (named_file(fs, text, at, base) for at in source.parsed(mention_offsets)[:MAX_ATTEMPTS])
    paths = (*possible_paths(source), *(each.path for each in named if each))
    return any(is_inside(fs.identity(resolve(base, path)), real) for path in paths)


def _imports(fs: Snapshot, source: Source, base: str, home: str | None) -> Iterator[FileReference]:
    """Also those that no agent takes up for the text around them, such as `(@a.md)`: the author means that file."""
    tokens: dict[int, list[Token]] = {}
    for importing in (agent.importing for agent in AGENTS if agent.importing):
        for token in source.parsed(importing.scan):
            tokens.setdefault(token.span.start, []).append(token)
    others = source.parsed(mention_offsets) if is_prose(source.path) else ()
    for at in sorted({*tokens, *others})[:MAX_ATTEMPTS]:
        for span, path in tokens.get(at, ()):
            target = resolve(home, path[2:]) if home and path.startswith("~/") else resolve(base, path)
            if fs.entry(target).is_file:
                yield FileReference(Form.IMPORT, Span(at + 1, span.end), path, target)
                break
        else:
            named = named_file(fs, source.text, at, base) or _with_slashes(fs, source.text, at, base)
            if named and not named.path.isalnum() and (at in tokens or _is_in_prose(source, at)):
                yield FileReference(Form.IMPORT, Span(at + 1, named.span.end), named.path, named.target)


def _with_slashes(fs: Snapshot, text: str, at: int, base: str) -> Intent | None:
    """`@docs\\a.md` works on Windows for some agents. If it must change, it gets the slashes that work for all."""
    named = named_with_backslashes(fs, text, at, base)
    return named and named._replace(path=named.path.replace("\\", "/"))


def _is_in_prose(source: Source, at: int) -> bool:
    return mention_at(source.parsed(outline_of), at).markdown_context not in _NOT_PROSE


def _links(fs: Snapshot, source: Source, base: str, root: str | None) -> Iterator[FileReference]:
    """Outside a skill, a path in backticks may start anywhere, so it is left alone."""
    is_skill = is_skill_name(name_of(source.path))
    for span, path, is_code in source.parsed(_written_paths):
        if path.startswith("/"):
            if root and fs.entry(target := resolve(root, path.lstrip("/"))).exists:
                yield FileReference(Form.LINK, span, path, target, root)
        elif (is_skill or not is_code) and fs.entry(target := resolve(base, path)).exists:
            if not is_code:
                yield FileReference(Form.LINK, span, path, target)
            elif not is_inside(base, target):  # `./` and `../` are examples more often than paths.
                yield FileReference(Form.CODE, span, path, target)


def _written_paths(text: str) -> list[Link]:
    outline = outline_of(text)
    found = {link.span: link for link in (*links(outline), *other_links(outline))}
    bare = re.compile(_BARE_PATH)
    for block in outline.blocks_with("`"):
        if block.kind in PROSE and bare.search(text, block.start, block.end):
            for code in shifted(outline.inline(block).code, block):
                if bare.fullmatch(text, *code):
                    span = Span(code.start + 1, code.end - 1)
                    found.setdefault(span, Link(span, span.of(text), True))
    return list(found.values())[:MAX_ATTEMPTS]


def reference_at(found: list[FileReference], offset: int) -> FileReference | None:
    """A cursor just after a path is still on it."""
    return next((reference for reference in found if reference.extent.touches(Span(offset, offset))), None)


def redirected(source: Source, reference: FileReference, base: str, target: str, home: str | None) -> list[Edit]:
    """The edits that make it lead from `base` to `target`, in the style that it has. None are needed if it does."""
    old = reference.path
    is_from_home = reference.form is Form.IMPORT and old.startswith("~/")
    if (reference.target if is_from_home or reference.root else resolve(base, old)) == target:
        return []
    last_slash = "/" if old.endswith("/") else ""
    if reference.root:
        start = "/" if old.startswith("/") else "./" if old.startswith("./") else ""
        path = start + relative(target, reference.root) + last_slash
    elif is_from_home and home and is_inside(target, home):
        path = f"~/{relative(target, home)}"
    elif is_from_home or os.path.isabs(old):
        path = target.replace(SEP, "/")
    else:
        path = relative(target, base) + last_slash
        path = f"./{path}" if old.startswith("./") and not path.startswith("../") else path
    if reference.form is Form.IMPORT:
        return [Edit(source.path, reference.span, as_import(path))]
    if reference.form is Form.CODE:
        return [Edit(source.path, reference.span, path)]
    opener = source.text[reference.span.start - 1]
    written = as_link(path, is_angled=opener == "<")
    if opener in "\"'=":  # An attribute's value.
        written = re.sub("[\"'&=]", percent_escaped, written)
    labels = label_edits(source.path, source.text, reference.span, old, path) if target != reference.target else ()
    return [*labels, Edit(source.path, reference.span, written)]


def as_import(path: str) -> str:
    """Where no spelling suits every agent, the one that some agent reads. The findings then tell of the others."""
    if path.startswith(("~/", "/")):
        return path.replace(" ", "\\ ")
    return importable(path) or ("" if re.match(r"[A-Za-z.]", path) else "./") + path.replace(" ", "\\ ")


def apart(edits: list[Edit]) -> list[Edit]:
    """Without those that overlap an earlier one: a label in backticks is a reference too."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.path, edit.span)):
        if not kept or kept[-1].path != edit.path or kept[-1].span.end <= edit.span.start:
            kept.append(edit)
    return kept
