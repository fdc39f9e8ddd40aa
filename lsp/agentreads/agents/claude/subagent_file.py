"""How Claude Code reads a subagent's file. A project's vanishes at any defect; a plugin's is listed regardless."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from agentreads.agents.claude.frontmatter import Header, as_javascript, read_header
from agentreads.agents.claude.plugins.tags import without_tags
from agentreads.files.disk import ReadError
from agentreads.files.memo import cached
from agentreads.files.paths import name_of
from agentreads.files.snapshot import Snapshot
from agentreads.model.subagent import Definition, SubagentDefect, SubagentDefectKind
from agentreads.syntax.yaml_nodes import Items, Node, Pairs, Scalar, as_items, as_string
from agentreads.text.units import Unit, measure

MAX_SIZE = 1 << 20
MAX_NAME = 256

_GUARDING_EVENTS = ("PreToolUse", "PermissionRequest")
_HOOK_NEEDS = {
    "command": ("command",),
    "prompt": ("prompt",),
    "agent": ("prompt",),
    "http": ("url",),
    "mcp_tool": ("server", "tool"),
}
_MEMORY_SCOPES = ("user", "project", "local")
_MEMORY_TOOLS = ("Write", "Edit", "Read")
_ENTRY = r"(?:[^, (]|\([^)]*\)?)+"


@cached
def read(fs: Snapshot, path: str, plugin: str) -> Definition:
    source, stem = fs.read(path), name_of(path).removesuffix(".md")
    if isinstance(source, ReadError):
        defect = SubagentDefect(SubagentDefectKind.UNREADABLE, source.value)
        return Definition(path, None, plugin, stem, defects=(defect,), is_skipped=True)
    if source.size > MAX_SIZE:
        defect = SubagentDefect(SubagentDefectKind.TOO_LARGE, "it is over 1 MiB")
        return Definition(path, source, plugin, stem, defects=(defect,), is_skipped=True)
    header = source.parsed(read_header)
    fields = header.fields
    if plugin:
        name, description = _plugins_name(fields.get("name")), _plugins_description(fields)
        defects = _of_header(header) or (() if description else (_of_text(fields, "description"),))
        description = without_tags(description) or f"Agent from {plugin} plugin"
        if is_refused := not {"<", ">"}.isdisjoint(name or stem):
            defects = (SubagentDefect(SubagentDefectKind.NAME, "its name holds an angle bracket", "name"),)
    else:
        name, description = _text(fields.get("name")), _text(fields.get("description")).replace("\\n", "\n")
        defects = _of_header(header) or tuple(_of_fields(fields))
        is_refused = bool(defects)
    granted, denied = _granted(fields), _tools(fields.get("disallowedTools")) or ()
    tools = _as_listed(granted, denied)
    tools = tools.replace("<", "&lt;").replace(">", "&gt;") if plugin else tools
    return Definition(
        *(path, source, plugin, name or stem, description, tools, defects),
        is_skipped=is_refused,
        granted=granted,
        denied=denied,
        skills=_entries(fields.get("skills")),
        body_start=header.body_start,
    )


def _text(node: Node | None) -> str:
    return as_string(node) or ""


def _plugins_name(node: Node | None) -> str:
    return ",".join(as_javascript(part) or "" for part in as_items(node))


def _plugins_description(fields: Pairs) -> str:
    texts = (as_javascript(fields.get(key)) for key in ("description", "when_to_use", "when-to-use"))
    written = next(filter(None, texts), "")
    return written if written.isascii() else "".join(c for c in written if unicodedata.category(c) != "Cf")


def _of_header(header: Header) -> tuple[SubagentDefect, ...]:
    if not header.body_start:
        return (SubagentDefect(SubagentDefectKind.NO_FRONTMATTER, "it has no frontmatter"),)
    if header.error:
        offset = header.inner.start + header.error.offset
        return (SubagentDefect(SubagentDefectKind.BAD_FRONTMATTER, "its frontmatter does not parse", offset=offset),)
    return ()


def _of_fields(fields: Pairs) -> Iterator[SubagentDefect]:
    yield from (_of_text(fields, key) for key in ("name", "description") if not _text(fields.get(key)))
    name = _text(fields.get("name"))
    if name.startswith("-"):
        yield SubagentDefect(SubagentDefectKind.NAME, "its `name` starts with a hyphen", "name")
    elif ":" in name or "：" in name:
        yield SubagentDefect(SubagentDefectKind.NAME, "its `name` holds a colon", "name")
    elif measure(name, Unit.UTF16) > MAX_NAME:
        yield SubagentDefect(SubagentDefectKind.NAME, f"its `name` is over {MAX_NAME} characters", "name")
    hooks = fields.get("hooks")
    if isinstance(hooks, Items) or (isinstance(hooks, Scalar) and hooks.typed):
        yield SubagentDefect(SubagentDefectKind.HOOKS, "its `hooks` is not a map of events", "hooks")
    for event in _GUARDING_EVENTS:
        if isinstance(hooks, Pairs) and not _are_matchers(hooks.get(event)):
            shape = "`{hooks: [{type: command, command: ...}]}` or the like"
            yield SubagentDefect(SubagentDefectKind.HOOKS, f"its `{event}` is not a list of {shape}", "hooks")
        if not _is_unset(outside := fields.get(event)) and outside != Items(()):
            yield SubagentDefect(SubagentDefectKind.HOOKS, f"its `{event}` stands outside `hooks`", event)


def _of_text(fields: Pairs, key: str) -> SubagentDefect:
    """For a field that gives no text."""
    node = fields.get(key)
    if node is None:
        return SubagentDefect(SubagentDefectKind(key), f"it has no `{key}`", key)
    is_empty = isinstance(node, Scalar) and (node.is_null or isinstance(node.typed, str))
    return SubagentDefect(SubagentDefectKind(key), f"its `{key}` is {'empty' if is_empty else 'not text'}", key)


def _are_matchers(node: Node | None) -> bool:
    if not isinstance(node, Items):
        return _is_unset(node)
    lists = (matcher.get("hooks") if isinstance(matcher, Pairs) else None for matcher in node.items)
    return all(isinstance(hooks, Items) and all(map(_is_hook, hooks.items)) for hooks in lists)


def _is_hook(node: Node) -> bool:
    if not isinstance(node, Pairs) or (needs := _HOOK_NEEDS.get(_text(node.get("type")))) is None:
        return False
    return all(as_string(node.get(key)) is not None for key in needs)


def _is_unset(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and node.is_null)


def _entries(node: Node | None) -> tuple[str, ...]:
    """Split at commas and spaces outside parentheses."""
    texts = map(_text, as_items(node))
    return tuple([entry for text in texts for found in re.findall(_ENTRY, text) if (entry := found.strip())])


def _tools(node: Node | None) -> tuple[str, ...] | None:
    entries = _entries(node)
    return None if node is None or "*" in entries else entries


def _granted(fields: Pairs) -> tuple[str, ...] | None:
    tools = _tools(fields.get("tools"))
    if tools is None or _text(fields.get("memory")) not in _MEMORY_SCOPES:
        return tools
    return (*tools, *(tool for tool in _MEMORY_TOOLS if tool not in tools))


def _as_listed(granted: tuple[str, ...] | None, denied: tuple[str, ...]) -> str:
    if granted:
        return ", ".join(tool for tool in granted if tool not in denied) or "None"
    return f"All tools except {', '.join(denied)}" if denied else "All tools"
