"""File URIs, spelled as editors spell them."""

import os
import re
from pathlib import Path, PurePath
from urllib.parse import quote, unquote, urlparse
from urllib.request import url2pathname


def vscode(path):
    """As `URI.toString` in VS Code's uri.ts: all but unreserved characters escaped, and a drive in lower case."""
    drive, rest = _parts(path)
    return "file://" + quote(os.fsencode(drive.lower() + rest))


def neovim(path):
    """As `uri_from_fname` in Neovim's uri.lua: what RFC 3986 allows in a path stays, and escapes are in lower case."""
    drive, rest = _parts(path)
    escaped = quote(os.fsencode(rest), safe="/!$&'()*+,;=:@")
    return "file://" + drive + re.sub("%..", lambda escape: escape[0].lower(), escaped)


def path_of(address):
    return Path(url2pathname(unquote(urlparse(address).path, errors="surrogateescape").replace("%", "%25")))


def _parts(path):
    path = path if isinstance(path, PurePath) else Path(path)
    return path.drive and "/" + path.drive, path.as_posix().removeprefix(path.drive)
