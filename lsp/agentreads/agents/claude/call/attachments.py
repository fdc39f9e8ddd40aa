"""`@path` in a skill is no import: it starts at the working folder, and the file arrives as if it had been read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from agentreads.agents.claude.call.shell import commands
from agentreads.agents.claude.frontmatter import bounds
from agentreads.agents.claude.globs import Denial, is_denied
from agentreads.files.paths import resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.call import Slot, SlotKind
from agentreads.model.launch import Launch
from agentreads.text.blanks import JS_SPACE
from agentreads.text.regex import regex
from agentreads.text.spans import Span
from agentreads.text.units import Unit, measure

_AT = f"@(?<![^{JS_SPACE}\u3002\u3001\uff1f\uff01]@)"
_QUOTED = regex(f'{_AT}"([^"]+)"')
_BARE = regex(f'{_AT}(?!")([^{JS_SPACE}]+)')
_TO_LAST_WORD = regex(r"(?as).*\w")
_MAX_MENTIONS = 100
_MAX_SIZE = 262_144
_MAX_LENGTH = 100_000  # 25,000 tokens, as Claude Code estimates them.
_FIRST_LINES = 2000
_BINARY = """bmp ico tiff tif mp4 mov avi mkv webm wmv flv m4v mpeg mpg mp3 wav ogg flac aac m4a wma aiff opus
    zip tar gz bz2 7z rar xz z tgz iso exe dll so dylib bin o a obj lib app msi deb rpm doc docx xls xlsx ppt pptx
    odt ods odp ttf otf woff woff2 eot pyc pyo class jar war ear node wasm rlib sqlite sqlite3 db mdb idx psd ai eps
    sketch fig xd blend 3ds max swf fla lockb dat data"""


def attachments(text: str) -> tuple[Slot, ...]:
    start = bounds(text)[1]
    return tuple(mentions(" " * start + text[start:], commands(text)))


def mentions(text: str, in_text: Iterable[Slot]) -> Iterator[Slot]:
    """Those outside the commands, in the order in which they count."""
    pieces, done = [], 0
    for _, (start, end), *_ in in_text:
        if end > done:
            pieces += [text[done:start], "x".rjust(end - max(start, done))]
            done = end
    text = "".join((*pieces, text[done:]))
    for found in _QUOTED.finditer(text):
        yield Slot(SlotKind.ATTACHMENT, Span(*found.span()), found[1])
    for found in _BARE.finditer(text):
        if path := _TO_LAST_WORD.match(text, *found.span(1)):
            yield Slot(SlotKind.ATTACHMENT, Span(found.start(), path.end()), path[0])


def opened(
    fs: Snapshot, launch: Launch, denied: tuple[Denial, ...], slots: Iterable[Slot]
) -> Iterator[tuple[str, bool]]:
    """Each path that Claude Code tries to read, even one that is missing, and whether it is sent."""
    cwd, home = launch.cwd, launch.host.home
    for mention in list(dict.fromkeys(slot.value for slot in slots))[:_MAX_MENTIONS]:
        written, _, fragment = mention.partition("#")
        written = written.strip(JS_SPACE)
        if not written or "\0" in written:
            continue
        path = resolve(home, written[2:]) if home and f"{written}/".startswith("~/") else resolve(cwd, written)
        if is_denied(fs, denied, path, cwd, home):
            continue
        if fs.entry(path).is_folder:
            yield path, True
        elif os.path.splitext(path)[1][1:].lower() not in _BINARY.split():
            source = fs.source(path)
            if source is None or source.size <= _MAX_SIZE:
                yield path, source is not None and _fits(source.text, fragment)


def _fits(text: str, fragment: str) -> bool:
    chosen = re.fullmatch(r"L([0-9]{1,9})(?:-([0-9]{1,9}))?", fragment)
    lines = text.split("\n")
    if chosen:
        lines = lines[max(0, int(chosen[1]) - 1) : int(chosen[2] or chosen[1])]
    return measure("\n".join(lines[:_FIRST_LINES]), Unit.UTF16) <= _MAX_LENGTH
