"""The extensions that Claude Code imports: those that loaded out of about 150 tried."""

from __future__ import annotations

import os

_LISTED = """md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv ini cfg conf config properties env
    lock log diff patch html htm css scss sass less js jsx ts tsx mjs cjs mts cts vue svelte astro ejs hbs pug jade
    py pyi pyw rb erb rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift php pl pm lua r dart ex exs erl
    hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for sh bash zsh fish ps1 bat cmd sql graphql gql proto cmake
    make makefile gradle sbt"""
_EXTENSIONS = frozenset(_LISTED.split())


def refused_extension(path: str) -> str | None:
    if path.endswith(".md"):
        return None
    extension = os.path.splitext(path)[1]
    return extension if extension and extension[1:].lower() not in _EXTENSIONS else None
