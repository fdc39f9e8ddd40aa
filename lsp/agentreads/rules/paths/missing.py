"""Links and backticked paths that lead nowhere. Most missing paths are not mistakes, so each must pass every doubt."""

from __future__ import annotations

from collections.abc import Iterator
from enum import auto
from itertools import islice

from agentreads.authoring.nearby import as_listed, works_only_where
from agentreads.authoring.skill_text import SkillText
from agentreads.files.memo import cached
from agentreads.files.paths import SEP, is_inside, join, name_of, parent, relative, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.document import Document
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import SkillSet
from agentreads.records import Enum
from agentreads.rules.paths import places
from agentreads.rules.paths.sense import Sentence, is_made_on_the_way, is_placeholder, is_sample_name, sentence_around
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule, Site
from agentreads.rules.subjects import SharedContext, SubagentFile
from agentreads.syntax.links import Link, as_link, is_written_as_such, label_edits, possible_links
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.prose import is_prose
from agentreads.text.regex import regex
from agentreads.text.spans import Edit
from agentreads.text.wording import excerpt

MISSING = Rule(
    "path-missing",
    Severity.WARNING,
    """A link or a backticked path leads to a file that has moved or gone.

    The model looks for it and finds nothing. Context files, what they import, rules, commands, subagents and skills are
    checked; a skill's links are left to `skill-link-missing`. A path may start from the file's folder or any above it.
    One in backticks counts only if its first folder exists, and no package has such a path. It is never lowered.

    Not reported: code blocks and comments; what git ignores or a build makes; placeholders; other repositories; and
    sentences that give an example, tell of the past, or ask for the file to be written. Those are known by English
    words, so a sentence in another language counts only if the file is found elsewhere. A plugin or a published skill
    speaks of its user's project, so only paths to its own files count.

    Fixes: the spelling on disk (safe); the file's new place (safe if no other file has its name and the folders agree).
    """,
    is_for_everyone=True,
    gives_way=True,
)

_EXTENSION = regex(r"[^/.]\.[A-Za-z][a-z0-9]{0,7}\Z")
_DATA = (".json", ".jsonl", ".csv", ".tsv", ".log", ".txt", ".db")
_NOT_LIVE = frozenset(("template", "templates", "fixtures", "__fixtures__", "testdata", "assets"))


class _Kind(Enum):
    CONTEXT = auto()  # It describes the project as it is.
    TASK = auto()  # A command or a subagent. Many of its paths are for what it writes.
    SKILL = auto()


@MISSING.on(Document)
def _in_file(context: Context, document: Document) -> list[Problem]:
    return _problems(context.fs, context.site, document.path, document.source, _Kind.CONTEXT)


@MISSING.on(SkillText)
def _in_skill(context: SharedContext, skill: SkillText) -> list[Problem]:
    return _problems(context.fs, context.site, skill.found_as, skill.source, _Kind.SKILL)


@MISSING.on(SubagentFile)
def _in_subagent(context: Context, file: SubagentFile) -> list[Problem]:
    if file.definition.is_skipped:
        return []
    return _problems(context.fs, context.site, file.text.found_as, file.text.source, _Kind.TASK)


@MISSING.on(SkillSet)
def _in_commands(context: Context, skills: SkillSet) -> Iterator[Problem]:
    for found_as, source in skills.commands:
        yield from _problems(context.fs, context.site, found_as, source, _Kind.TASK)


def _problems(fs: Snapshot, site: Site, found_as: str, source: Source, kind: _Kind) -> list[Problem]:
    is_checked = site.is_repository and is_prose(source.path) and is_inside(source.path, site.root)
    return _dead_paths(fs, site, found_as, source, kind) if is_checked and source.parsed(possible_links) else []


@cached
def _dead_paths(fs: Snapshot, site: Site, found_as: str, source: Source, kind: _Kind) -> list[Problem]:
    found = source.parsed(possible_links)
    if kind is _Kind.SKILL:
        found = [link for link in found if link.is_code and not link.path.startswith(("./", "../"))]
    if not found or not _NOT_LIVE.isdisjoint(relative(parent(source.path), site.root).split("/")):
        return []
    text = _Text(fs, site, found_as, source, kind)
    bases = {written: text.dead_from(*written) for written in {(link.path, link.is_code) for link in found}}
    suspects = ((link, base) for link in found if (base := bases[link.path, link.is_code]))
    return [problem for link, base in islice(suspects, MAX_ALIKE) if (problem := text.judged(link, base))]


class _Text:
    def __init__(self, fs: Snapshot, site: Site, found_as: str, source: Source, kind: _Kind) -> None:
        self.fs, self.site, self.source, self.kind = fs, site, source, kind
        self.folder = parent(source.path)
        self.starts = places.starts(site.root, source.path, found_as)
        self.is_published = kind is not _Kind.CONTEXT and f"{SEP}." not in found_as[len(site.root) :]

    def dead_from(self, path: str, is_code: bool) -> str | None:
        """The folder that the path starts from, if the disk alone gives reason to look closer."""
        fs = self.fs
        first = path.removeprefix("./").partition("/")[0]
        own = self.starts[:1] if self.is_published else self.starts
        anchored = places.starts_with_folder(fs, own, first)
        if not anchored and (is_code or self.is_published):
            return None
        if is_placeholder(path) or any(fs.entry(join(start, path)).exists for start in self.starts):
            return None
        if first == "..":
            anchored = () if is_code else (self.folder,)
        elif not is_code:
            anchored = anchored or (self.folder,)
        targets = {start: resolve(start, path) for start in anchored}
        if not all(places.is_lacking(fs, self.site.root, target) for target in targets.values()):
            return None
        return max(targets, key=lambda s: len(places.last_folder(fs, targets[s])) - len(s), default=None)

    def judged(self, link: Link, base: str) -> Problem | None:
        fs, root, target = self.fs, self.site.root, resolve(base, link.path)
        listed = as_listed(fs, base, link.path)
        is_vague = link.is_code and not self._may_name_one_place(link.path, target)
        if is_vague and not listed:
            return None  # Before the Markdown is read, which costs the most.
        outline = self.source.parsed(outline_of)
        if not is_written_as_such(outline, link):
            return None
        sentence = sentence_around(outline, link.span)
        if sentence.is_about_elsewhere or sentence.is_example or (link.is_code and sentence.denies_presence):
            return None
        if listed and link.is_code and f"`{listed}`" in self.source.text and self.kind is not _Kind.CONTEXT:
            return None  # Spellings to try in turn.
        if listed and is_inside(fs.entry(join(base, listed)).real, root):
            message = f"{excerpt(link.path)} {works_only_where(link.path, listed)}."
            return Problem(self.source.path, link.span, (message,), self._fixes(link, listed, True))
        if is_vague or (link.is_code and places.starts_further_down(fs, root, link.path)):
            return None
        moved = places.moved_to(fs, root, target, self.folder if self.is_published else root)
        if not (self._is_meant(link, sentence, moved, base) if link.is_code else moved or _is_real(link, sentence)):
            return None
        message = f"{excerpt(link.path)} does not exist, so the model finds nothing when it follows this path."
        moved = moved or places.retyped(fs, target)
        if moved is None:
            return Problem(self.source.path, link.span, (message, "Correct it, or remove it."))
        start = base if is_inside(moved.path, base) or not link.is_code else root
        new = relative(moved.path, start) + ("/" if link.path.endswith("/") else "")
        new = f"./{new}" if link.path.startswith("./") and not new.startswith("../") else new
        advice = f"Did it move to {self.site.short(moved.path)}?"
        return Problem(self.source.path, link.span, (message, advice), self._fixes(link, new, moved.is_certain))

    def _may_name_one_place(self, written: str, target: str) -> bool:
        """Of backticked words."""
        path = written.removeprefix("./")
        is_file = bool(_EXTENSION.search(path))
        if is_sample_name(path) or not (is_file or path.endswith("/") or path.count("/") > 1):
            return False  # `client/server`, or a plugin and its skill.
        if path.startswith(".") and not (is_file and path.count("/") > 1 and not path.endswith(".json")):
            return False  # A place that some tool knows, such as `.claude/agents/`, or its state.
        return not places.is_abbreviation(self.fs, target)

    def _is_meant(self, link: Link, sentence: Sentence, moved: places.Moved | None, base: str) -> bool:
        """Whether backticked words name something that should be there."""
        path = link.path.removeprefix("./")
        is_file = bool(_EXTENSION.search(path))
        if moved and moved.is_certain:
            return not sentence.is_about_output or (self.kind is _Kind.CONTEXT and not sentence.has_doubt)
        if sentence.is_about_output or sentence.has_doubt or sentence.is_among_examples:
            return False
        if moved and moved.is_likely:
            return True
        if self.kind is _Kind.CONTEXT:
            return is_file and sentence.is_understood
        if not (is_file and sentence.sends_there) or (path.endswith(_DATA) and base != self.folder):
            return False
        has_folder = self.fs.entry(parent(resolve(base, path))).is_folder
        return has_folder and not is_made_on_the_way(self.source.parsed(outline_of), path.rpartition("/")[2])

    def _fixes(self, link: Link, new: str, is_certain: bool) -> tuple[Fix, ...]:
        path, text = self.source.path, self.source.text
        if not link.is_code:
            written = as_link(new, is_angled=text[link.span.start - 1] == "<")
            edits = (*label_edits(path, text, link.span, link.path, new), Edit(path, link.span, written))
            return (Fix(f"Link to {excerpt(new)}", is_certain, edits),)
        if "`" in new or not new.isprintable():
            return ()
        return (Fix(f"Change it to {excerpt(new)}", is_certain, (Edit(path, link.span, new),)),)


def _is_real(link: Link, sentence: Sentence) -> bool:
    """Whether a link to nothing known is more than a sample, or a page of a site."""
    is_named = "." in name_of(link.path) or link.path.endswith("/")
    return is_named and not is_sample_name(link.path) and not sentence.is_among_examples
