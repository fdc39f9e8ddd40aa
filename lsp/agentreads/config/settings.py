"""The settings, and checking values that come from a file, an editor or a flag."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from agentreads.agents import BY_NAME
from agentreads.model.finding import Severity
from agentreads.records import NamedTuple
from agentreads.rules import RULES
from agentreads.syntax.data import is_text_list
from agentreads.text.wording import excerpt, listed, nearest

FILE_KEYS = ("agents", "exclude", "launch-folders", "rules", "ignore", "token-budget")
EDITOR_KEYS = (*FILE_KEYS, "home")
LEVELS = {**{severity.label: severity for severity in reversed(Severity)}, "off": None}


class Settings(NamedTuple):
    """An empty value is one that is not set."""

    agents: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    launch_folders: tuple[str, ...] = ()
    rules: tuple[tuple[str, Severity | None], ...] = ()  # None: off. The last entry for a code counts.
    ignore: tuple[tuple[str, tuple[str, ...]], ...] = ()  # A pattern, and the codes ignored where it matches.
    token_budget: int | None = None
    home: str | None = None
    ignores_baseline: bool = False  # Only a flag sets it.

    def under(self, higher: Settings) -> Settings:
        """Tables merge key by key. Any other value that `higher` sets replaces this one."""
        return Settings(
            higher.agents or self.agents,
            higher.exclude or self.exclude,
            higher.launch_folders or self.launch_folders,
            self.rules + higher.rules,
            tuple(dict(self.ignore + higher.ignore).items()),
            higher.token_budget or self.token_budget,
            higher.home or self.home,
            higher.ignores_baseline,
        )


class ConfigError(NamedTuple):
    keys: tuple[str, ...]
    message: str
    value: str | None = None  # The string under those keys that is wrong.


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(known)
    meant = nearest(name, names)
    choice = f"Choose from {listed(names, 'or')}." if len(names) < 10 else "`agentreads explain` lists them."
    return f"There is no {kind} `{excerpt(name)}`. " + (f"Did you mean `{meant}`?" if meant else choice)


def parse_settings(data: Mapping[str, Any], keys: tuple[str, ...]) -> tuple[Settings, list[ConfigError]]:
    """Each wrong key, value or item of a list is left out of the settings, and the rest holds."""
    reader = _Reader(data)
    reader.errors += [ConfigError((key,), _not_a_key(key, keys)) for key in data if key not in keys]
    budget, home = data.get("token-budget"), data.get("home")
    if budget is not None and (type(budget) is not int or budget < 1):
        reader.errors.append(ConfigError(("token-budget",), "`token-budget` must be a whole number above 0."))
        budget = None
    if home is not None and not isinstance(home, str):
        reader.errors.append(ConfigError(("home",), "`home` must be a string."))
        home = None
    settings = Settings(
        reader.names(("agents",), data.get("agents"), "agent", BY_NAME),
        reader.texts(("exclude",), data.get("exclude")),
        reader.texts(("launch-folders",), data.get("launch-folders")),
        reader.levels(),
        reader.ignored(),
        budget,
        home if home and "home" in keys else None,
    )
    return settings, reader.errors


def with_last_good(settings: Settings, wrong: Iterable[tuple[str, ...]], last: Settings) -> Settings:
    """Where an error under these keys leaves a setting or a table's entry with no value, it keeps its last one."""
    for key, *entry in wrong:
        if key in EDITOR_KEYS:
            field = key.replace("-", "_")
            own, before = getattr(settings, field), getattr(last, field)
            kept = tuple(pair for pair in before if pair[0] in entry and pair[0] not in dict(own)) if entry else ()
            values: dict[str, Any] = {field: own + kept if entry else own or before}
            settings = settings._replace(**values)
    return settings


def _not_a_key(key: str, keys: tuple[str, ...]) -> str:
    if key in EDITOR_KEYS:
        return f"`{key}` cannot be set in a project's file: use --{key}, or the editor's setting."
    return unknown("setting", key, keys)


def _are_codes(value: Any) -> bool:
    return is_text_list(value) and all(item in RULES for item in value)


class _Reader:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data
        self.errors: list[ConfigError] = []

    def table(self, key: str) -> dict[str, Any]:
        value = self.data.get(key)
        if not isinstance(value, dict):
            if value is not None:
                self.errors.append(ConfigError((key,), f"`{key}` must be a table."))
            return {}
        # In TOML, a key that is added at the end of the file lands in the last table.
        strays = [name for name in value if name in FILE_KEYS and not _are_codes(value[name])]
        for name in strays:
            self.errors.append(ConfigError((key, name), f"`{name}` is a setting of its own: move it above `[{key}]`."))
        return {name: each for name, each in value.items() if name not in strays}

    def texts(self, keys: tuple[str, ...], value: Any) -> tuple[str, ...]:
        if is_text_list(value):
            return tuple(value)
        if value is not None:
            self.errors.append(ConfigError(keys, f"`{excerpt('.'.join(keys))}` must be a list of strings."))
        return tuple(item for item in value if isinstance(item, str)) if isinstance(value, list) else ()

    def names(self, keys: tuple[str, ...], value: Any, kind: str, known: Mapping[str, object]) -> tuple[str, ...]:
        names = self.texts(keys, value)
        self.errors += [ConfigError(keys, unknown(kind, name, known), name) for name in names if name not in known]
        return tuple(name for name in names if name in known)

    def ignored(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        table = self.table("ignore")
        codes = {pattern: self.names(("ignore", pattern), value, "rule", RULES) for pattern, value in table.items()}
        # A list that is written empty takes back a lower one. One that an error leaves empty does not.
        return tuple((pattern, own) for pattern, own in codes.items() if own or table[pattern] in ([], None))

    def levels(self) -> tuple[tuple[str, Severity | None], ...]:
        return tuple((code, LEVELS[level]) for code, level in self.table("rules").items() if self.is_level(code, level))

    def is_level(self, code: str, level: object) -> bool:
        if code not in RULES:
            self.errors.append(ConfigError(("rules", code), unknown("rule", code, RULES)))
        elif not isinstance(level, str):
            choices = listed([f'"{name}"' for name in LEVELS], "or")
            self.errors.append(ConfigError(("rules", code), f"`rules.{code}` must be {choices}."))
        elif level not in LEVELS:
            self.errors.append(ConfigError(("rules", code), unknown("severity", level, LEVELS), level))
        else:
            return True
        return False
