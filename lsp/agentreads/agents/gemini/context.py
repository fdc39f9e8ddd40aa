"""Which context files Gemini CLI loads, at startup and just in time."""

from __future__ import annotations

from collections.abc import Iterable

from agentreads.agents.gemini.access import may_touch
from agentreads.agents.gemini.imports import TREE, flattened
from agentreads.agents.gemini.settings import Settings, home_folder, read_settings
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, parent, resolve
from agentreads.files.repository import marked_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import left_out, unreadable
from agentreads.loading.expansion import expand
from agentreads.model.document import Document
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.text.blanks import JS_SPACE


def context_files(fs: Snapshot, launch: Launch, settings: Settings) -> tuple[ContextFile, ...]:
    cwd, host = launch.cwd, launch.host
    own = home_folder(host)
    seen: dict[str, str] = {}
    files = _once(_files_of(fs, settings, own, settings.is_flat), seen) if own else []
    workspace = [cwd]
    for included in settings.included_folders:
        written = host.home + included[1:] if host.home and included.startswith("~") else included
        folder = fs.entry(resolve(cwd, written))
        if folder.is_folder and (host.ceiling is None or is_inside(folder.real, host.ceiling)):
            workspace.append(folder.real)
    project = [file for top in workspace for file in _walk(fs, host, settings, top)]
    later = _once(project, seen)
    if len(later) > 1:
        later.sort(key=lambda file: file.path.encode("utf-16-be", "surrogatepass"))
    for touch in launch.touches:
        if top := max((top for top in workspace if is_inside(touch.folder, top)), key=len, default=None):
            found = [
                f for f in _just_in_time(fs, settings, _root(fs, settings, top), touch.folder) if f.real not in seen
            ]
            if found and may_touch(fs, settings, workspace, touch):
                later += _once(found, seen)
    if launch.trust is Trust.REFUSED:
        later = [left_out(file, FileOutcome.UNTRUSTED) for file in later]
    return (*files, *later)


def read_alone(fs: Snapshot, launch: Launch, path: str) -> Document | None:
    return context_file(fs, read_settings(fs, launch), path, False).document


def _root(fs: Snapshot, settings: Settings, folder: str) -> str:
    return marked_root(fs, folder, settings.markers) or folder


def _walk(fs: Snapshot, host: Host, settings: Settings, folder: str) -> tuple[ContextFile, ...]:
    return _down_to(fs, host, settings, _root(fs, settings, folder), folder)


@cached
def _down_to(fs: Snapshot, host: Host, settings: Settings, root: str, folder: str) -> tuple[ContextFile, ...]:
    if folder == home_folder(host):
        return ()
    above = folder != root and host.above(folder)
    outer = _down_to(fs, host, settings, root, above) if above else ()
    return outer + _files_of(fs, settings, folder, settings.is_flat)


@cached
def _just_in_time(fs: Snapshot, settings: Settings, root: str, folder: str) -> tuple[ContextFile, ...]:
    outer = () if folder == root else _just_in_time(fs, settings, root, parent(folder))
    return outer + tuple([file._replace(is_on_touch=True) for file in _files_of(fs, settings, folder, False)])


def _once(files: Iterable[ContextFile], seen: dict[str, str]) -> list[ContextFile]:
    kept = []
    for file in files:
        if file.real not in seen:
            seen[file.real] = file.path
            kept.append(file)
        elif seen[file.real] != file.path:
            kept.append(left_out(file, FileOutcome.ALREADY_LOADED)._replace(winner=seen[file.real]))
    return kept


@cached
def _files_of(fs: Snapshot, settings: Settings, folder: str, is_flat: bool) -> tuple[ContextFile, ...]:
    if any("/" in name for name in settings.names):
        paths = [path for name in settings.names if (e := fs.entry(path := resolve(folder, name))).real or e.is_link]
    else:
        paths = [child(folder, name) for name in fs.present(folder, settings.names)]
    return tuple([context_file(fs, settings, path, is_flat) for path in paths])


def context_file(fs: Snapshot, settings: Settings, path: str, is_flat: bool) -> ContextFile:
    boundary = fs.identity(_root(fs, settings, parent(path)))
    document = flattened(fs, path, boundary) if is_flat else expand(fs, TREE, path, boundary)
    if document is None:
        return unreadable(fs, path)
    if not is_flat and not document.source.text.strip(JS_SPACE):
        return ContextFile(path, document.source.path, FileOutcome.EMPTY)
    return ContextFile(path, document.source.path, FileOutcome.LOADED, document)
