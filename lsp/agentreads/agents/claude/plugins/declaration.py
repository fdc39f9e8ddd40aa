"""What `plugin.json` and an entry of `marketplace.json` may say. One value of a wrong shape drops the plugin."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from agentreads.files.paths import is_inside, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.finding import Severity
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.records import NamedTuple
from agentreads.syntax.data import DataError, read_json
from agentreads.syntax.json_places import Steps, value_span
from agentreads.text.spans import BOM, first_line
from agentreads.text.wording import excerpt

PARTS = ("skills", "commands", "agents")
DROPS_PLUGIN = "Claude Code drops the whole plugin"

Types = dict[str, tuple[str, Callable[[Any], bool]]]  # By key: what it must be, and the test for that.
TEXT = ("a string, in quotes", lambda value: isinstance(value, str))
SWITCH = ("true or false", lambda value: isinstance(value, bool))

_TYPES: Types = {
    "version": TEXT,
    "defaultEnabled": SWITCH,
    "dependencies": ("a list", lambda value: isinstance(value, list)),
}
_CONFIGURATIONS = ("hooks", "mcpServers", "lspServers")  # Each may be a path, or be written out.
_BAD_NAME = re.compile(r"[\s:@/\\]")


class Declaration(NamedTuple):
    """An object in a manifest."""

    source: Source
    data: dict[str, Any]
    steps: Steps = ()  # From the top of the file.

    def issue(self, steps: Steps, message: str, meant: str | None = None, fix_title: str = "") -> LoaderIssue:
        span = value_span(self.source.text, (*self.steps, *steps))
        replacement = meant and json.dumps(meant, ensure_ascii=False)
        return LoaderIssue(
            LoaderIssueKind.PLUGIN, self.source.path, span, message, replacement, message, fix_title=fix_title
        )

    def values(self, key: str) -> list[tuple[Steps, Any]]:
        """A key takes one value, or a list of them."""
        value = self.data.get(key, [])
        if isinstance(value, list):
            return [((key, index), item) for index, item in enumerate(value)]
        return [((key,), value)]

    def paths(self, key: str) -> list[tuple[Steps, str]]:
        return [(steps, value) for steps, value in self.values(key) if isinstance(value, str)]

    @property
    def named_commands(self) -> dict[str, Any]:
        commands = self.data.get("commands")
        return commands if isinstance(commands, dict) else {}


def read_declaration(fs: Snapshot, path: str, consequence: str) -> Declaration | LoaderIssue | None:
    source = fs.source(path)
    if source is None or source.is_partial:
        return None
    if not source.text.lstrip(BOM).strip():
        # A file that is not written yet misleads nobody.
        message = f"{consequence}: this file is empty."
        return LoaderIssue(
            LoaderIssueKind.PLUGIN, source.path, first_line(source.text), message, severity=Severity.HINT
        )
    data = source.parsed(read_json)
    if isinstance(data, DataError):
        message = f"{consequence}: this is not valid JSON: {excerpt(data.problem, 120)}."
        return LoaderIssue(LoaderIssueKind.PLUGIN, source.path, data.span, message)
    return Declaration(source, data)


def rejections(fs: Snapshot, declared: Declaration, folder: str | None) -> Iterator[LoaderIssue]:
    """`folder` is the plugin's, if it is known."""
    name = declared.data.get("name")
    if not isinstance(name, str) or not name:
        yield declared.issue(("name",), f"{DROPS_PLUGIN}: it needs a `name`, as a string.")
    elif bad := _BAD_NAME.search(name):
        what = "a space" if bad[0].isspace() else f"`{bad[0]}`"
        yield declared.issue(("name",), f"{DROPS_PLUGIN}: its `name` holds {what}. Use letters, digits and hyphens.")
    yield from wrong_types(declared, _TYPES)
    for key in (*PARTS, "outputStyles", *_CONFIGURATIONS):
        for steps, value in declared.values(key):
            if isinstance(value, str):
                yield from _bad_path(fs, declared, folder, steps, value)
            elif not (isinstance(value, dict) and (key in _CONFIGURATIONS or steps == ("commands",))):
                yield declared.issue(steps, f"{DROPS_PLUGIN}: `{key}` must be a path, or a list of paths.")
    for name, command in declared.named_commands.items():
        given = [key for key in ("source", "content") if key in command] if isinstance(command, dict) else []
        if len(given) != 1 or not isinstance(command[given[0]], str):
            yield declared.issue(("commands", name), f"{DROPS_PLUGIN}: a command needs either `source` or `content`.")
        elif given == ["source"]:
            yield from _bad_path(fs, declared, folder, ("commands", name, "source"), command["source"])


def wrong_types(declared: Declaration, types: Types) -> Iterator[LoaderIssue]:
    for key, (expected, fits) in types.items():
        if key in declared.data and not fits(declared.data[key]):
            yield declared.issue((key,), f"{DROPS_PLUGIN}: `{key}` must be {expected}.")


def _bad_path(
    fs: Snapshot, declared: Declaration, folder: str | None, steps: Steps, path: str
) -> Iterator[LoaderIssue]:
    if steps[0] == "agents" and not path.endswith(".md"):
        advice = "List each file, or leave the key out to get all in `agents/`."
        yield declared.issue(steps, f"{DROPS_PLUGIN}: `agents` takes only `.md` files, and no folder. {advice}")
    elif steps[0] == "hooks" and not path.endswith(".json"):
        yield declared.issue(steps, f"{DROPS_PLUGIN}: `hooks` takes only `.json` files.")
    elif steps[0] == "mcpServers" and "://" in path:
        return
    elif not path.startswith("./") and (steps[0], path) != ("skills", "."):
        yield without_dot(fs, declared, folder, steps, path, DROPS_PLUGIN)


def without_dot(
    fs: Snapshot, declared: Declaration, folder: str | None, steps: Steps, path: str, consequence: str
) -> LoaderIssue:
    """The fix is offered only where the path then leads somewhere."""
    meant = "./" if path == "." else f"./{path}"
    works = folder and path and is_inside(target := resolve(folder, meant), folder) and fs.entry(target).exists
    message = f"{consequence}: `{excerpt(path)}` must start with `./`."
    return declared.issue(steps, message, meant if works else None, "Add ./")
