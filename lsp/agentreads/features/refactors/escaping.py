"""Text that is only words in a context file, and would be a command or a placeholder in a skill."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.templates import is_in_code
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.analysis.projects.project import agents_in_use
from agentreads.files.draft import Draft
from agentreads.files.paths import child, is_inside, name_of, parent, relative, resolve
from agentreads.files.source import Source
from agentreads.model.agent import Agent, Skills
from agentreads.model.call import Slot, SlotKind, Templating
from agentreads.model.finding import NewFile
from agentreads.model.skill import SKILL_FILE
from agentreads.text.spans import Edit, Span, apply_edits
from agentreads.text.wording import excerpt

_ALL = "$ARGUMENTS"


def with_escapes(view: FileView, new: NewFile) -> NewFile:
    """With a backslash wherever that keeps the text what it was, for each agent in use that would find the skill."""
    finders, in_use = list(_finders(view, new)), agents_in_use(view.fs, view.project)
    is_shared = any(not skills.templating and agent.name in in_use for agent, skills in finders)
    source, edits = _source(new), set()
    for templating in filter(None, (skills.templating for _, skills in finders)):
        for slot in _live(templating, new.text):
            start = slot.span.start
            # The agent removes the backslash of a placeholder, even in code. Markdown's own shows there.
            is_removed = slot.kind is not SlotKind.COMMAND and not is_shared
            can_escape = new.text[start] != "`" and not new.text.endswith("\\", 0, start)
            if can_escape and (is_removed or not is_in_code(source, start)):
                edits.add(Edit(new.path, Span(start, start), "\\"))
        edits.update(() if is_shared else _from_the_root(view, templating, source, new))
    return new._replace(text=apply_edits(new.text, sorted(edits)))


def _from_the_root(view: FileView, templating: Templating, source: Source, new: NewFile) -> Iterator[Edit]:
    """An import starts at its file, and moved with it. In a skill, the same token starts at the working folder."""
    for slot in templating.attachments(new.text):
        path, start = slot.value.partition("#")[0], slot.span.start + 1
        target = resolve(parent(new.path), path)
        is_moved = path.startswith("../") and new.text.startswith(path, start) and not is_in_code(source, start)
        if is_moved and is_inside(target, view.project.root) and view.fs.entry(target).is_file:
            yield Edit(new.path, Span(start, start + len(path)), relative(target, view.project.root))


def unescaped_slots(view: FileView, new: NewFile) -> Iterator[Harm]:
    """What no escape could prevent."""
    draft = Draft({new.path: new.text.encode("utf-8", "replace")}, (), view.fs)
    for agent, skills in _finders(view, new):
        if own := skills.templating:
            slots = [*_live(own, new.text), *(s for s in own.variables(new.text) if s.kind is SlotKind.VARIABLE)]
            texts = [_cost(slot, new.text) for slot in slots]
            texts += (f"attach {excerpt(slot.value)}" for slot in _newly_attached(view, agent, own, new))
        else:
            is_filled = _ALL in new.text and _ALL not in skills.invoke(skills.read(draft, new.path), "")
            texts = [f"replace {_ALL} with the arguments"] if is_filled else []
        yield from (Harm(HarmKind.WORDS, text, (agent.title,)) for text in texts)


def _source(new: NewFile) -> Source:
    return Source(new.path, new.text.encode("utf-8", "replace"), 0)


def _live(templating: Templating, text: str) -> list[Slot]:
    return [
        slot for slot in (*templating.commands(text), *templating.placeholders(text)) if slot.kind is not SlotKind.INERT
    ]


def _cost(slot: Slot, text: str) -> str:
    if slot.kind is SlotKind.COMMAND:
        return f'run "{excerpt(slot.value, 30)}" as a command'
    value = {SlotKind.ARGUMENTS: "the arguments", SlotKind.VARIABLE: "its value"}.get(slot.kind, "an argument")
    return f"replace {excerpt(slot.span.of(text))} with {value}"


def _newly_attached(view: FileView, agent: Agent, templating: Templating, new: NewFile) -> Iterator[Slot]:
    """Those that were no import, such as one in a fence."""
    imports = {token.span.start for token in agent.importing.scan(new.text)} if agent.importing else set()
    source = _source(new)
    for slot in templating.attachments(new.text):
        is_new = slot.span.start not in imports or is_in_code(source, slot.span.start)
        if is_new and view.fs.entry(resolve(view.project.root, slot.value.partition("#")[0])).is_file:
            yield slot


def _finders(view: FileView, new: NewFile) -> Iterator[tuple[Agent, Skills]]:
    folders = {launch_folder_of(use.file.path) for use in view.uses}
    for agent in view.project.agents if name_of(new.path) == SKILL_FILE else ():
        roots = (child(folder, root) for folder in folders for root in (agent.skills.roots if agent.skills else ()))
        if agent.skills and parent(parent(new.path)) in map(view.fs.identity, roots):
            yield agent, agent.skills
