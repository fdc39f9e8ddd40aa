"""The paths in git's index, which are those that it tracks. The format is in gitformat-index(5)."""

from __future__ import annotations

import os
import struct
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from agentreads.files import disk
from agentreads.files.paths import child

_HEADER_SIZE = 12
_STAT_SIZE = 40
_HASH_SIZES = (20, 32)  # SHA-1 and SHA-256. Nothing in the file says which, but only one of them fits.
_LONG_NAME = 0xFFF
_SEARCHES_WORTH_A_PARSE = 12


class Index:
    """One that is missing or damaged tracks nothing. Two are equal if they track the same paths."""

    def __init__(self, folder: str, name: str) -> None:
        self._folder = folder
        self._data = disk.read_whole(child(folder, name))
        spells_paths_out = self._data[4:8] != b"\0\0\0\4" and b"link\0" not in self._data
        self._searches_left = _SEARCHES_WORTH_A_PARSE if spells_paths_out else 0
        self._absent_names: set[bytes] = set()  # One search serves every `__pycache__`.

    def read_tree(self, paths: Iterable[str]) -> None:
        """Take a commit's paths in place of the file's, as `git read-tree` does, but only in memory."""
        self._paths = sorted(map(os.fsencode, paths))
        self._searches_left = 0
        self._absent_names.clear()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Index) and (self._data == other._data or self._paths == other._paths)

    def tracks(self, path: str) -> bool:
        """Whether it has this relative path, or any below it. Of a sparse index's folder it knows only the name."""
        wanted = os.fsencode(path)
        name = wanted.rpartition(b"/")[2]
        if name in self._absent_names:
            return False
        if self._searches_left:
            self._searches_left -= 1
            if name not in self._data:
                self._absent_names.add(name)
                return False
            if not self._may_have(wanted):
                return False
        return self._first_from(wanted) == wanted or self._first_from(wanted + b"/").startswith(wanted + b"/")

    def _may_have(self, start: bytes) -> bool:
        """Whether the bytes stand where a path could start: after flags that hold its length."""
        data, at = self._data, 0
        while (at := data.find(start, at + 1)) > 0:
            length = min(data.find(0, at) - at, _LONG_NAME)
            if any(int.from_bytes(data[at - back : at - back + 2]) & _LONG_NAME == length for back in (2, 4)):
                return True
        return False

    def _first_from(self, path: bytes) -> bytes:
        place = bisect_left(self._paths, path)
        return self._paths[place] if place < len(self._paths) else b""

    @cached_property
    def _paths(self) -> list[bytes]:
        self._searches_left = 0
        for hash_size in _HASH_SIZES:
            try:
                paths, end = _entries(self._data, hash_size)
                link = dict(_extensions(self._data, end, hash_size)).get(b"link", b"")
                return self._with_shared(paths, link, hash_size) if any(link[:hash_size]) else paths
            except (ValueError, IndexError, struct.error):
                continue
        return []

    def _with_shared(self, paths: list[bytes], link: bytes, hash_size: int) -> list[bytes]:
        """A split index lists what was added to a shared one, and marks what was deleted from it."""
        shared, _ = _entries(disk.read_whole(child(self._folder, f"sharedindex.{link[:hash_size].hex()}")), hash_size)
        deleted = set(_set_bits(link[hash_size:], len(shared))) if link[hash_size:] else set()
        return sorted([*filter(None, paths), *(path for place, path in enumerate(shared) if place not in deleted)])


def _entries(data: bytes, hash_size: int) -> tuple[list[bytes], int]:
    """The paths, and where the entries end."""
    signature, version, count = struct.unpack_from(">4sII", data)
    if signature != b"DIRC" or version not in (2, 3, 4):
        raise ValueError("not an index")
    paths, path, start = [], b"", _HEADER_SIZE
    for _ in range(count):
        at = start + _STAT_SIZE + hash_size
        flags = data[at] << 8 | data[at + 1]
        at += 4 if flags & 0x4000 else 2
        if version == 4:  # How much to drop from the path before, then what to add to it.
            dropped = data[at] & 0x7F
            while data[at] & 0x80 and dropped <= len(path):
                at += 1
                dropped = (dropped + 1) << 7 | data[at] & 0x7F
            end = data.index(0, at + 1)
            path, start = path[: max(len(path) - dropped, 0)] + data[at + 1 : end], end + 1
        else:
            end = data.index(0, at)
            path = data[at:end]
            start += (end - start + 8) & ~7
        if len(path) != flags & _LONG_NAME and not len(path) > flags & _LONG_NAME == _LONG_NAME:
            raise ValueError("a path of the wrong length")
        paths.append(path)
    return paths, start


def _extensions(data: bytes, start: int, hash_size: int) -> Iterator[tuple[bytes, bytes]]:
    while start != len(data) - hash_size:
        signature, size = struct.unpack_from(">4sI", data, start)
        yield signature, data[start + 8 : start + 8 + size]
        start += 8 + size


def _set_bits(bitmap: bytes, limit: int) -> Iterator[int]:
    """In EWAH, a marker word stands for a run of equal words, and counts the plain words that follow it."""
    (count,) = struct.unpack_from(">I", bitmap, 4)
    words = struct.unpack_from(f">{count}Q", bitmap, 8)
    place = bit = 0
    while place < count:
        marker = words[place]
        run, plain = 64 * (marker >> 1 & 0xFFFFFFFF), marker >> 33
        if marker & 1:
            yield from range(bit, min(bit + run, limit))
        bit += run
        for word in words[place + 1 : place + 1 + plain]:
            yield from (bit + offset for offset in range(64) if word >> offset & 1)
            bit += 64
        place += 1 + plain
