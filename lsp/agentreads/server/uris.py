"""Reading the client's URIs. Each editor escapes other characters, so two URIs are compared by their paths."""

from __future__ import annotations

import os
import re
from urllib.parse import unquote

from pygls.uris import to_fs_path

from agentreads.files.snapshot import MAX_COMPONENTS
from agentreads.files.spellings import Spellings


def spelled_path(uri: str) -> str | None:
    """With no link resolved. None for what is no file, such as an untitled buffer."""
    # pygls would turn the bytes of a name that is not UTF-8 into U+FFFD.
    uri = re.sub(r"(?:%[89a-fA-F][0-9a-fA-F])+", lambda found: unquote(found[0], errors="surrogateescape"), uri)
    try:
        path = to_fs_path(uri)
        return path if path and b"\0" not in os.fsencode(path) else None
    except ValueError:
        return None


def name_in(uri: str) -> str:
    """The same for every spelling of a URI."""
    return os.path.normcase(spelled_path(uri) or uri)


def path_of(uri: str, spellings: Spellings) -> str | None:
    """As it is spelled on disk, with every link but the last part resolved."""
    path = spelled_path(uri)
    return None if path is None or path.count(os.sep) > MAX_COMPONENTS else spellings.place(path)


def new_path_of(uri: str, spellings: Spellings) -> str | None:
    """For where a file is going. Its name stays as given, since it may differ from the old one only in case."""
    path, written = path_of(uri, spellings), spelled_path(uri)
    return path and written and os.path.join(os.path.dirname(path), os.path.basename(os.path.abspath(written)))
