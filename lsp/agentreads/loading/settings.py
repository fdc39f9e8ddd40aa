"""Reading an agent's own settings file, and noting what is wrong in it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from agentreads.files.snapshot import Snapshot
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.syntax.data import DataError, is_text_list, locate_json, locate_toml, lookup
from agentreads.text.wording import excerpt

Keys = tuple[str, ...]

_TYPES: dict[str, Callable[[object], bool]] = {
    "true or false": lambda value: isinstance(value, bool),
    "a whole number": lambda value: type(value) is int and value >= 0,
    "a number": lambda value: type(value) in (int, float),
    "a list of strings": is_text_list,
    "a string or a list of strings": lambda value: isinstance(value, str) or is_text_list(value),
    "a table": lambda value: isinstance(value, dict),
}


class SettingsFile:
    """`consequence` says what the agent does about a file that it rejects."""

    def __init__(
        self, fs: Snapshot, path: str, read: Callable[[str], dict[str, Any] | DataError], consequence: str
    ) -> None:
        source = fs.source(path)
        self.path = source.path if source else path
        self.text = source.parsed_text if source else ""
        self.issues: list[LoaderIssue] = []
        self.is_rejected = False
        self._consequence = consequence
        self._is_json = path.endswith((".json", ".jsonc"))
        self._locate = locate_json if self._is_json else locate_toml
        parsed = source.parsed(read) if source else {}
        self.data = {} if isinstance(parsed, DataError) else parsed
        if isinstance(parsed, DataError):
            self.is_rejected = True
            message = f"This file does not parse: {excerpt(parsed.problem, 120)}. {consequence}"
            self.issues.append(LoaderIssue(LoaderIssueKind.SETTING, self.path, parsed.span, message, cause="syntax"))

    def get(self, keys: Keys, expected: str) -> Any:
        """The value, or None if it is absent. A wrong type rejects the file."""
        value = lookup(self.data, *keys)
        if self._is_json and isinstance(value, float) and value.is_integer():
            value = int(value)  # To JavaScript, 500.0 and 5e2 are 500. TOML tells them apart.
        if value is None or _TYPES[expected](value):
            return value
        self.reject(keys, f"`{'.'.join(keys)}` must be {expected}.")
        return None

    def reject(self, keys: Keys, problem: str, value: str | None = None) -> None:
        self.is_rejected = True
        self.note(keys, f"{problem} {self._consequence}", value)

    def note(
        self, keys: Keys, message: str, value: str | None = None, kind: LoaderIssueKind = LoaderIssueKind.SETTING
    ) -> None:
        self.issues.append(LoaderIssue(kind, self.path, self._locate(self.text, keys, value), message, cause=message))
