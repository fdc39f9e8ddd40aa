"""The project's settings file."""

from __future__ import annotations

import re
from typing import NamedTuple

from agentreads.config.settings import FILE_KEYS, Mistake, Settings, parse_settings
from agentreads.files.disk import ReadError
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Place
from agentreads.rules.nearby import nearest_path
from agentreads.syntax.data import DataError, locate_toml, lookup, read_toml
from agentreads.text.spans import Span, first_line
from agentreads.text.wording import excerpt

SHARED_FILE = "pyproject.toml"
FILE_NAMES = ("agentreads.toml", ".agentreads.toml", SHARED_FILE)
_OUR_KEYS = ("tool", "agentreads")
_OUR_TABLE = r"(?m)^\ufeff?[ \t]*+\[?[ \t]*+tool[ \t]*+\.[ \t]*+[\"']?agentreads\b"


class SettingsFile(NamedTuple):
    settings: Settings = Settings()
    mistakes: tuple[Place, ...] = ()


@cached
def read_settings_file(fs: Snapshot, root: str) -> SettingsFile:
    """The first of the names that the root has. Another tool's faults in a shared file are not our business."""
    for name in fs.present(root, FILE_NAMES):
        path = child(root, name)
        if name != SHARED_FILE:
            return _read(fs, root, path, ())
        if _has_our_table(fs.source(path)):
            return _read(fs, root, path, _OUR_KEYS)
    return SettingsFile()


def _has_our_table(source: Source | None) -> bool:
    if source is None or "agentreads" not in source.text:
        return False
    data = source.parsed(read_toml)
    if isinstance(data, DataError):
        return bool(re.search(_OUR_TABLE, source.text))
    return lookup(data, *_OUR_KEYS) is not None


def _read(fs: Snapshot, root: str, path: str, table: tuple[str, ...]) -> SettingsFile:
    source = fs.read(path)
    if isinstance(source, ReadError):
        return SettingsFile(mistakes=(Place(path, Span(0, 0), f"This file cannot be read: {source.value}."),))
    text = source.text
    if source.is_utf16 or source.is_partial:
        why = "is too large" if source.is_partial else "is UTF-16. Save it as UTF-8"
        return SettingsFile(mistakes=(Place(source.path, first_line(text), f"This file {why}."),))
    data = source.parsed(read_toml)
    if isinstance(data, DataError):
        return SettingsFile(mistakes=(Place(source.path, data.span, f"This is not TOML: {excerpt(data.problem)}."),))
    own = lookup(data, *table)
    if isinstance(own, dict):
        settings, mistakes = parse_settings(own, FILE_KEYS)
    else:
        settings, mistakes = Settings(), [Mistake((), "`tool.agentreads` must be a table.")]
    mistakes += [
        Mistake(("launch-folders",), message, folder)
        for folder in settings.launch_folders
        if (message := _why_no_launch(fs, root, folder))
    ]
    places = (Place(source.path, locate_toml(text, table + m.keys, m.value), m.message) for m in mistakes)
    return SettingsFile(settings, tuple(sorted(places)))


def _why_no_launch(fs: Snapshot, root: str, folder: str) -> str:
    entry = fs.entry(resolve(root, folder))
    if entry.is_folder:
        return "" if is_inside(entry.real, root) else f"`{excerpt(folder)}` is outside the project."
    meant = nearest_path(fs, root, folder)
    is_near = meant and fs.entry(resolve(root, meant)).is_folder
    return f"`{excerpt(folder)}` is not a folder." + (f" Did you mean `{excerpt(meant)}`?" if meant and is_near else "")
