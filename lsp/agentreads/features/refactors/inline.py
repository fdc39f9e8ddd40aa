"""Putting an imported file's text in the place of its import. The file stays: others may import it too."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.references.file_references import can_rewrite
from agentreads.features.refactors.places import is_exposed
from agentreads.features.refactors.transplant import moved_in
from agentreads.files.source import HEAD_SIZE, Source
from agentreads.model.document import Import
from agentreads.model.finding import Fix, Withheld
from agentreads.syntax.markdown.blocks import Container
from agentreads.syntax.mentions import MarkdownContext, mention_at, outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import Edit, Span, line_around, line_ending
from agentreads.text.wording import excerpt


def inline(view: FileView, others: Sequence[Source], item: Import) -> Fix | Withheld | None:
    source, token = view.source, item.token.span
    other = item.document.source if item.document else source
    if other.path == source.path or other.size > HEAD_SIZE or not (is_prose(other.path) and can_rewrite(other)):
        return None
    if mention_at(source.parsed(outline_of), token.start).markdown_context is not MarkdownContext.PROSE:
        return None
    if source.text.startswith("#", token.end):  # The author may want only that part, though the agent takes all.
        return None
    if is_exposed(view, other.path, source.path):
        return Withheld(f"Inline {excerpt(item.token.path)}", "git ignores that file, but would see its text here")
    body, following = moved_in(view, others, other, token.start)
    text = re.sub(r"\r\n?|\n", line_ending(source.text), body).lstrip("\r\n").rstrip()
    frontmatter = other.text[: other.parsed(outline_of).start].lstrip("\ufeff")
    title = f"Inline {excerpt(item.token.path)}{' without its frontmatter' if frontmatter else ''}"
    return Fix(title, False, (*_edits(view, token, text), *following))


def _edits(view: FileView, token: Span, text: str) -> tuple[Edit, ...]:
    path, whole, end = view.source.path, view.source.text, line_ending(view.source.text)
    line = line_around(whole, token.start)
    if line.of(whole).rstrip() == token.of(whole):
        return (Edit(path, token, _set_apart(view, line, text)),)
    if "\n" not in text and not re.match(r"#|>|[-*+] |```|~~~|\[[^\]]*\]:", text):
        return (Edit(path, token, text),)
    # Blocks cannot stand in a sentence or a list item. That keeps the file's name, and the text follows it.
    after = _end_of_paragraph_or_list(view, token.start)
    name = Edit(path, token, token.of(whole)[1:])
    added = end * 2 + _set_apart(view, Span(0, after), text)
    if after == token.end:
        return (name._replace(text=name.text + added),)
    return (name, Edit(path, Span(after, after), added))


def _set_apart(view: FileView, place: Span, text: str) -> str:
    """With a blank line on each side where it would run into its neighbours."""
    whole, end = view.source.text, line_ending(view.source.text)
    runs_in = re.search(r"\S[ \t]*(?:\r\n|\r|\n)\Z", whole[max(0, place.start - 200) : place.start])
    runs_on = re.compile(r"[ \t]*+(?:\r\n|\r|\n)[ \t]*+\S").match(whole, place.end)
    return (end if runs_in else "") + text + (end if runs_on else "") if text else ""


def _end_of_paragraph_or_list(view: FileView, offset: int) -> int:
    first, *rest = [block for block in view.source.parsed(outline_of).blocks if block.end > offset]
    end = first.end
    for block in rest if first.container is not Container.TOP else ():
        if block.container is Container.TOP:
            break
        end = block.end
    return end
