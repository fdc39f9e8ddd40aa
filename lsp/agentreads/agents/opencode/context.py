"""Which instruction files OpenCode loads, at the start and on reading a file."""

from __future__ import annotations

import os
from collections.abc import Iterator

from agentreads.agents.opencode import NO_CLAUDE, home_folder, instructions, skills
from agentreads.agents.opencode.settings import read_settings, walk
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, parent, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import shadowed, unreadable
from agentreads.model.document import assembled, verbatim
from agentreads.model.launch import Launch, Touch
from agentreads.model.load import ContextFile, FileOutcome, Load, LoaderIssue, LoaderIssueKind, Passage
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Span, first_line, text_start

_BINARY = "zip tar gz exe dll so class jar war 7z bin dat obj o a lib wasm pyc pyo"
_BINARY += " doc docx xls xlsx ppt pptx odt ods odp"
_ATTACHED = ("png", "jpg", "jpeg", "gif", "webp", "pdf")
_MAX_LINKS = 40


def load(fs: Snapshot, launch: Launch) -> Load:
    host = launch.host
    folders = walk(fs, host, launch.cwd)
    settings = read_settings(fs, host, folders)
    reads_claude = (host.variable(NO_CLAUDE) or "").lower() not in ("1", "true")
    names = ("AGENTS.md", "CLAUDE.md", "CONTEXT.md") if reads_claude else ("AGENTS.md", "CONTEXT.md")
    places = ((home_folder(host), "AGENTS.md"), (host.home if reads_claude else None, ".claude/CLAUDE.md"))
    users = [path for folder, name in places if folder and fs.entry(path := child(folder, name)).exists]
    chosen, passed_over = _project_files(fs, folders, names)
    paths = users[:1] + chosen
    listing, issues = skills.discover(fs, launch, folders, settings, reads_claude)
    scopes = []
    for entry in settings.instructions:
        paths += (found := instructions.matches(fs, host, folders, entry))
        if scope := instructions.scope_of(folders, entry, found):
            scopes.append(scope)
            if is_inside(scope.path, launch.cwd):  # From further in, an entry may match what it was not meant for.
                issues += instructions.surprises(fs, scope)
    files = {path: _file(fs, path, False) for path in paths}
    issues += _misplaced(fs, folders, paths)
    seen = set(files)
    for touch in launch.touches:
        if not (touch.file and settings.denies("read", relative(touch.file, folders[-1]))):
            files |= {path: _file(fs, path, True) for path in _on_reading(fs, launch.cwd, names, touch, seen)}
    others = [file for file in passed_over if file.path not in files]
    all_issues = (*settings.issues, *issues)
    return Load(launch, (*files.values(), *others), listing, all_issues, None, ("CONTEXT.md",), tuple(scopes))


def _project_files(
    fs: Snapshot, folders: tuple[str, ...], names: tuple[str, ...]
) -> tuple[list[str], list[ContextFile]]:
    others: list[ContextFile] = []
    for name in names:
        paths = [child(folder, name) for folder in folders if fs.present(folder, (name,))]
        broken = [path for path in paths if not fs.entry(path).exists]
        others += [unreadable(fs, path) for path in broken]
        if len(broken) < len(paths) and not any(_loops(fs, path) for path in broken):
            chosen = [path for path in paths if path not in broken]
            # A CLAUDE.md with no AGENTS.md at or below its folder still loads on a read from further out.
            for folder in folders if name == "AGENTS.md" else ():
                inner = [path for path in chosen if len(parent(path)) >= len(folder)]
                if inner and "CLAUDE.md" in names:
                    others += shadowed(fs, folder, fs.present(folder, ("CLAUDE.md",)), inner[-1])
            return chosen, others
    return [], others


def _misplaced(fs: Snapshot, folders: tuple[str, ...], loaded: list[str]) -> Iterator[LoaderIssue]:
    """Where there is no AGENTS.md beside .opencode, the near miss has the finding."""
    for folder in folders:
        path = child(folder, ".opencode/AGENTS.md")
        source = fs.source(path) if path not in loaded and child(folder, "AGENTS.md") in loaded else None
        if source and source.path not in map(fs.identity, loaded):
            message = f"{WHO} send{S} this file only after reading another in .opencode."
            advice = "To have it in every request, list it in `instructions`."
            yield LoaderIssue(
                LoaderIssueKind.TOLERATED_SETTING, source.path, first_line(source.text), message, advice=advice
            )


def _loops(fs: Snapshot, path: str) -> bool:
    for _ in range(_MAX_LINKS):
        folder, name = os.path.split(fs.place(path))
        target = fs.probe_link(folder, name) if fs.entry(path).is_link else None
        if target is None:
            return False
        path = resolve(folder, target)
    return True


def _on_reading(fs: Snapshot, cwd: str, names: tuple[str, ...], touch: Touch, seen: set[str]) -> list[str]:
    found = []
    folder = touch.folder
    while folder.startswith(cwd) and folder != cwd:  # As text, so that app-old counts as inside app.
        paths = (child(folder, name) for name in fs.present(folder, names))
        path = next((path for path in paths if fs.entry(path).exists), None)
        if path and path != touch.file and path not in seen:
            found.append(path)
        folder = parent(folder)
    is_attached = _extension(touch.file or "") in _ATTACHED  # That marks the files as sent, and sends none.
    if found and touch.file and not (fs.entry(touch.file).is_file if is_attached else _is_text(fs, touch.file)):
        return []
    seen.update(found)
    return [] if is_attached else found


def _extension(path: str) -> str:
    return os.path.splitext(path)[1][1:].lower()


def _is_text(fs: Snapshot, path: str) -> bool:
    source = None if _extension(path) in _BINARY.split() else fs.source(path)
    if source is None:
        return False
    sample = source.data[:4096]
    return 0 not in sample and sum(byte < 9 or 13 < byte < 32 for byte in sample) <= 0.3 * len(sample)


@cached
def _file(fs: Snapshot, path: str, is_on_touch: bool) -> ContextFile:
    source = fs.source(path)
    if source is None:
        return unreadable(fs, path)._replace(is_on_touch=is_on_touch)
    document, start = verbatim(path, source, base=parent(path)), text_start(source.text)
    if start == len(source.text):
        return ContextFile(path, source.path, FileOutcome.EMPTY, is_on_touch=is_on_touch)
    document = assembled(document, (Span(start, document.length),)) if start else document
    return ContextFile(path, source.path, FileOutcome.LOADED, document, is_on_touch=is_on_touch)


def prompt(load: Load) -> Iterator[Passage]:
    is_on_touch = False
    for file in load.files:
        for document in file.blocks:
            if file.is_on_touch and not is_on_touch:
                is_on_touch = True
                yield Passage("<system-reminder>\n")
            yield Passage(f"Instructions from: {file.path}\n")
            yield Passage(document.text(), document, file)
            yield Passage("\n")
    if is_on_touch:
        yield Passage("</system-reminder>\n")
