"""What the author meant by an `@word`. Most of those in real files are not imports."""

from __future__ import annotations

import re
from functools import lru_cache

from agentreads.files.memo import cached
from agentreads.files.paths import child, has_drive, join, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.records import Enum, NamedTuple
from agentreads.syntax.mentions import MAX_TOKEN, MarkdownContext, context_at, word_at
from agentreads.syntax.prose import is_prose
from agentreads.text.regex import regex
from agentreads.text.secrets import is_env_file
from agentreads.text.spans import Span

_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}
_TRAILING = ".,;:!?\"'*_~|\\…”’»"
# Wide punctuation, a possessive, the end of a link's text, a closing tag, the edge of a table's cell.
_OTHER_TEXT = r"[\u2014\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]|['’]s\b|\]\(|</|\|"
_NAME_THEN_UNSPACED_SCRIPT = r"([!-~]*[A-Za-z0-9)])[\u2e80-\ud7af][^./]*"
# Where a path could end and other text begin: punctuation, or another script after an extension.
_BREAK = r"[^\w/.-]|[._-](?![^\W_]|[./])|\.(?=\.\.|\.$)|(?<=\.[a-z]{2})[^\0-\x7f]|(?<=\.[a-z]{3})[^\0-\x7f]"
_TEMPLATE = regex(r"[<{\[$%]|YYYY|\.\.\.|…|XXX|NNN")
_PLACEHOLDER = regex(r"(?i)(?:^|/)(?:path/to/|your[-_]|file_?name\b|some[-_/])")
_SYSTEM_FOLDERS = ("/etc/", "/home/", "/Users/", "/usr/", "/opt/", "/var/", "/tmp/", "/mnt/", "/root/")
_PROSE_TYPES = (".md", ".mdc", ".txt")
_PACKAGE_TYPES = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".css", ".scss", ".json")
_OTHER_TYPES = (
    *(".mdx", ".rst", ".adoc", ".yaml", ".yml", ".toml", ".xml", ".csv", ".ini", ".cfg", ".html"),
    *(".py", ".rb", ".go", ".rs", ".java", ".kt", ".c", ".h", ".cpp", ".cs", ".swift", ".php"),
    *(".sh", ".sql", ".proto", ".graphql", ".prisma", ".tf", ".pdf", ".png"),
)
_ONLY_FOLDERS = ("src", "lib", "apps", "docs", "scripts", "tests", "packages", "schemas", "examples", "rules")
_USUAL_FOLDERS = (
    *_ONLY_FOLDERS,
    *("app", "doc", "config", "test", "server", "client", "frontend", "backend", "api", "web", "tools", "public"),
)
_MAX_BREAKS = 8
_MAX_WORDS = 6


class Meaning(Enum):
    FILE = "an existing file, from the file's own folder"
    FROM_ROOT = "an existing file, from the root"
    WITH_SPACES = "an existing file, with the words that follow"
    BACKSLASHES = "an existing file, with backslashes for slashes"
    PATH = "an import, though of no file that is there"
    PROSE = "no import"


class Intent(NamedTuple):
    meaning: Meaning
    span: Span  # From the `@` to the end of what was meant.
    path: str  # As written.
    target: str = ""  # The existing file.


def named_file(fs: Snapshot, text: str, at: int, base: str) -> Intent | None:
    """The file that the word names from `base`, less any text that is attached to its end."""
    found = _named_file(fs, word_at(text, at).of(text)[1:], base)
    return found and _placed(found, at)


def named_with_backslashes(fs: Snapshot, text: str, at: int, base: str) -> Intent | None:
    found = _with_backslashes(fs, word_at(text, at).of(text)[1:], base)
    return found and _placed(found, at)


def intent_at(fs: Snapshot, source: Source, at: int, base: str, root: str) -> Intent:
    """The first test that fits decides. The Markdown is read only for a word that could be an import."""
    text = source.text
    line = text[at : at + MAX_TOKEN].partition("\n")[0].partition("\r")[0]
    seeming, path, counts_if_alone = _by_its_line(fs, line, base, root)
    span = Span(at, at + 1 + len(path))
    is_alone = counts_if_alone and stands_alone(text, at) and is_prose(source.path)
    if seeming is None and not is_alone:
        return Intent(Meaning.PROSE, span, path)
    markdown_context = context_at(source, at)
    if markdown_context in (MarkdownContext.CODE, MarkdownContext.COMMENT, MarkdownContext.FRONTMATTER):
        return Intent(Meaning.PROSE, span, path)
    if seeming and seeming.target:
        return _placed(seeming, at)
    is_code = markdown_context in (MarkdownContext.INDENTED, MarkdownContext.UNCLOSED_FENCE)
    return Intent(Meaning.PROSE if is_code else Meaning.PATH, span, path)


class _Word(NamedTuple):
    seeming: Intent | None  # As if it stood at the start of the text. None unless it names a file, or looks like one.
    path: str
    counts_if_alone: bool = False  # On a line of its own it is an import, whatever it looks like.


@cached
def _by_its_line(fs: Snapshot, line: str, base: str, root: str) -> _Word:
    """`line` starts at the `@`. It is the key, so that a keystroke elsewhere leaves the answer as it is."""
    word = word_at(line, 0).of(line)[1:]
    path = without_punctuation(word)
    found = (
        _named_file(fs, word, base)
        or _from_root(fs, word, root)
        or _with_spaces(fs, line[1:], base)
        or _with_backslashes(fs, word, base)
    )
    if found or not path or _TEMPLATE.search(path):
        return _Word(found, path)
    if _looks_like_a_path(fs, path, base, root):
        return _Word(_unplaced(Meaning.PATH, path), path)
    # In code a decorator stands alone too, and so does a whole sentence in a script that has no spaces.
    is_one_word = not any(map(str.isalnum, word[len(path) :])) and (path.isascii() or "/" in path or "." in path)
    return _Word(None, path, is_one_word and not line[1 + len(word) :].strip())


def _unplaced(meaning: Meaning, path: str, target: str = "") -> Intent:
    return Intent(meaning, Span(0, 1 + len(path)), path, target)


def _placed(intent: Intent, at: int) -> Intent:
    return Intent(intent.meaning, Span(at, at + intent.span.end), intent.path, intent.target)


@cached
def _named_file(fs: Snapshot, word: str, base: str) -> Intent | None:
    for path in _readings(word):
        if fs.entry(target := join(base, path)).is_file:
            return _unplaced(Meaning.FILE, path, resolve(base, target))
    return None


def means_the_folder(source: Source, intent: Intent) -> bool:
    """`@internal` and `@api` are tags, even beside folders of those names."""
    is_alone = is_prose(source.path) and stands_alone(source.text, intent.span.start)
    return is_alone or "/" in intent.path or intent.path in _ONLY_FOLDERS


@lru_cache(maxsize=1024)
def without_punctuation(word: str) -> str:
    if not word.isalnum():
        word = re.split(_OTHER_TEXT, word, maxsplit=1)[0]
    if not word.isascii() and (name := re.fullmatch(_NAME_THEN_UNSPACED_SCRIPT, word)):
        word = name[1]
    if word.count("(") > word.count(")"):  # A decorator's arguments run on past the space.
        word = word.partition("(")[0]
    while True:
        word = word.rstrip(_TRAILING)
        opener = _CLOSERS.get(word[-1:])
        if opener is None or word.count(word[-1]) <= word.count(opener):
            return word
        word = word[:-1]


@lru_cache(maxsize=1024)
def _readings(word: str) -> tuple[str, ...]:
    """The word, then its beginnings, longest first. Only those that would be worth importing."""
    breaks = [found.start() for found in re.finditer(_BREAK, word)][:_MAX_BREAKS]
    return tuple(filter(_is_worth_importing, (word, *(word[:end] for end in reversed(breaks) if end))))


def _from_root(fs: Snapshot, word: str, root: str) -> Intent | None:
    for path in _readings(word):
        if ".." not in path.split("/") and fs.entry(target := resolve(root, path.lstrip("/"))).is_file:
            return _unplaced(Meaning.FROM_ROOT, path, target)
    return None


def _with_backslashes(fs: Snapshot, word: str, base: str) -> Intent | None:
    for path in _readings(word.replace("\\", "/")) if "\\" in word and not has_drive(word) else ():
        if fs.entry(target := resolve(base, path)).is_file:
            return _unplaced(Meaning.BACKSLASHES, word[: len(path)], target)
    return None


def _is_worth_importing(path: str) -> bool:
    """`@dev` is a mention even beside a script of that name, and whoever writes `(@.env)` does not want it sent."""
    return not (path.isalnum() and path.islower()) and not is_env_file(path.rpartition("/")[2])


def _with_spaces(fs: Snapshot, line: str, base: str) -> Intent | None:
    words = line.split(" ", _MAX_WORDS)[:_MAX_WORDS]
    for count in range(2, len(words) + 1):
        if "." in words[count - 1]:
            written = without_punctuation(" ".join(words[:count]))
            target = resolve(base, written.replace("\\ ", " ").lstrip("\"'"))
            if fs.entry(target).is_file:
                return _unplaced(Meaning.WITH_SPACES, written, target)
    return None


def stands_alone(text: str, at: int) -> bool:
    before = text[max(0, at - 16) : at].rstrip(" \t\ufeff")
    is_first = before.endswith(("\n", "\r")) or (not before and at <= 16)
    return is_first and bool(re.compile(r"[ \t]*+(?:[\r\n]|\Z)").match(text, word_at(text, at).end))


def _looks_like_a_path(fs: Snapshot, path: str, base: str, root: str) -> bool:
    lowered = path.partition("#")[0].lower()
    if _PLACEHOLDER.search(path) or "://" in path:
        return False
    if path.startswith("/"):  # Otherwise a bundler's alias for the source folder.
        return path.startswith(_SYSTEM_FOLDERS) or lowered.endswith(".md")
    if path.startswith(("./", "../", "~/")) or lowered.endswith(_PROSE_TYPES):
        return True
    first, slash, _ = path.partition("/")
    if slash and lowered.endswith(_PACKAGE_TYPES):  # Otherwise a file in an npm package, or behind an alias.
        is_folder = any(fs.entry(child(folder, first)).is_folder for folder in (base, root))
        return is_folder or first in _USUAL_FOLDERS or first.startswith(".")
    return bool(slash) and lowered.endswith(_OTHER_TYPES)
