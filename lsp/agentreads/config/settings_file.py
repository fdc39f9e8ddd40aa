"""The project's settings file."""

from __future__ import annotations

import re
from typing import Any

from agentreads.authoring.nearby import nearest_path
from agentreads.config.settings import FILE_KEYS, ConfigError, Settings, parse_settings, with_last_good
from agentreads.files.disk import ReadError
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Place
from agentreads.records import NamedTuple
from agentreads.syntax.data import DataError, locate_toml, lookup, read_toml
from agentreads.text.spans import Span, first_line
from agentreads.text.wording import excerpt

SHARED_FILE = "pyproject.toml"
FILE_NAMES = ("agentreads.toml", ".agentreads.toml", SHARED_FILE)
_OUR_KEYS = ("tool", "agentreads")
_OUR_TABLE = r"(?m)^\ufeff?[ \t]*+\[?[ \t]*+tool[ \t]*+\.[ \t]*+[\"']?agentreads\b"


class SettingsFile(NamedTuple):
    settings: Settings = Settings()
    errors: tuple[Place, ...] = ()


class _Reading(NamedTuple):
    settings: Settings = Settings()  # All that is valid.
    errors: tuple[Place, ...] = ()
    wrong_keys: tuple[tuple[str, ...], ...] | None = ()  # None: the file as a whole cannot be read.


def read_settings_file(fs: Snapshot, root: str) -> SettingsFile:
    return SettingsFile(*_reading(fs, root)[:2])


def settings_in_force(fs: Snapshot, root: str, last: Settings | None) -> Settings:
    """For a server, which carries on after a mistake. `last` is what this gave before, if it has been asked."""
    settings, _, wrong_keys = _reading(fs, root)
    if last is None:
        return settings
    return last if wrong_keys is None else with_last_good(settings, wrong_keys, last)


@cached
def _reading(fs: Snapshot, root: str) -> _Reading:
    """The first of the names that the root has. Another tool's faults in a shared file are not our business."""
    for name in fs.present(root, FILE_NAMES):
        path = child(root, name)
        if name != SHARED_FILE:
            return _read(fs, root, path, ())
        if _has_our_table(fs.source(path)):
            return _read(fs, root, path, _OUR_KEYS)
    return _Reading()


def _has_our_table(source: Source | None) -> bool:
    if source is None or "agentreads" not in source.text:
        return False
    data = source.parsed(read_toml)
    if isinstance(data, DataError):
        return bool(re.search(_OUR_TABLE, source.text))
    return lookup(data, *_OUR_KEYS) is not None


def _read(fs: Snapshot, root: str, path: str, table: tuple[str, ...]) -> _Reading:
    source = fs.read(path)
    if isinstance(source, ReadError):
        return _Reading(Settings(), (Place(path, Span(0, 0), f"This file cannot be read: {source.value}."),), None)
    text = source.text
    if source.is_utf16 or source.is_partial:
        why = "is too large" if source.is_partial else "is UTF-16. Save it as UTF-8"
        return _Reading(Settings(), (Place(source.path, first_line(text), f"This file {why}."),), None)
    data = source.parsed(read_toml)
    if isinstance(data, DataError):
        settings, _ = _checked(fs, root, lookup(_without_line(text, data.span), *table))
        return _Reading(settings, (Place(source.path, data.span, f"This is not TOML: {excerpt(data.problem)}."),), None)
    own = lookup(data, *table)
    settings, errors = _checked(fs, root, own)
    places = (Place(source.path, locate_toml(text, table + m.keys, m.value), m.message) for m in errors)
    return _Reading(settings, tuple(sorted(places)), tuple(m.keys for m in errors) if isinstance(own, dict) else None)


def _without_line(text: str, line: Span) -> dict[str, Any] | DataError:
    """One value that is not TOML, as in `token-budget = 8k`, need not cost the others."""
    is_header = line.of(text).lstrip().startswith("[")  # Without it, its keys would fall into another table.
    return read_toml(text[: line.start] + ("" if is_header else text[line.end :]))


def _checked(fs: Snapshot, root: str, table: object) -> tuple[Settings, list[ConfigError]]:
    if not isinstance(table, dict):
        return Settings(), [ConfigError((), "`tool.agentreads` must be a table.")]
    settings, errors = parse_settings(table, FILE_KEYS)
    reasons = {folder: why_no_launch(fs, root, folder) for folder in settings.launch_folders}
    errors += [ConfigError(("launch-folders",), reason, folder) for folder, reason in reasons.items() if reason]
    return settings._replace(launch_folders=tuple(folder for folder in reasons if not reasons[folder])), errors


def why_no_launch(fs: Snapshot, root: str, folder: str) -> str:
    entry = fs.entry(resolve(root, folder))
    if entry.is_folder:
        return "" if is_inside(entry.real, root) else f"`{excerpt(folder)}` is outside the project."
    meant = nearest_path(fs, root, folder)
    is_near = meant and fs.entry(resolve(root, meant)).is_folder
    return f"`{excerpt(folder)}` is not a folder." + (f" Did you mean `{excerpt(meant)}`?" if meant and is_near else "")
