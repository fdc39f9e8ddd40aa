"""Context files that the agent finds, and does not load as meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.authoring.file_names import is_shared, own_name, with_article
from agentreads.authoring.import_intent import named_file
from agentreads.files.memo import cached
from agentreads.files.paths import is_inside, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.what_if import if_loaded
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix, Place, Severity
from agentreads.model.load import ContextFile, FileOutcome, Load
from agentreads.model.skill import Effect, SkillDefectKind
from agentreads.rules.files.bridges import added_import, bridges, links_from
from agentreads.rules.files.content import flattened_target
from agentreads.rules.files.drift import are_copies
from agentreads.rules.rule import Context, Problem, Rule, Site
from agentreads.rules.subjects import DefectiveSkill
from agentreads.syntax.mentions import MarkdownContext, context_at, mention_offsets
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import collapse, is_blank
from agentreads.text.spans import BOM

_POINTER_LENGTH = 400
_FIRST_WORDS = 8
_PAGE = 2048
_MUCH_LONGER = 5
_MANY_SAMPLES = 3

SHADOWED = Rule(
    "file-shadowed",
    Severity.INFO,
    """Another name wins, and this file's text never arrives.

    Radian, cast and Codex read one file a folder: `AGENTS.override.md` hides `AGENTS.md`, which hides `CLAUDE.md`.
    For Claude Code it is the other way round: a `CLAUDE.md` hides every `AGENTS.md`, nested ones too.

    It is a warning if the winner only links to this file, since no agent follows a Markdown link, and an error if the
    winner is empty. A symlink, a copy, a bare `@AGENTS.md` and a file that the winner imports are not reported, and a
    near-copy is `file-drifted`. It is a hint for a page that is mostly sample code, or one beside a far longer guide.

    Fix: import this file from the winner, or from a new `CLAUDE.md` beside it (unsafe: the agent gets more text). Where
    an agent in use would then get it twice, or the import would need approval, the new file is a symbolic link.
    """,
)


@SHADOWED.on(FileOutcome.SHADOWED)
def _shadowed(context: Context, file: ContextFile) -> Iterator[Problem]:
    fs = context.fs
    loser, winner = fs.source(file.path), fs.source(file.winner)
    if loser is None or winner is None or fs.entry(file.path).is_link or _says_the_same(context, loser, winner):
        return
    if _imports(context, file.winner, loser.path):
        return
    served = _folder_served(file.path)
    if are_copies(fs, context.site, served, file.path, file.winner):
        return
    name, is_beside = context.short(file.winner), _folder_served(file.winner) == served
    if is_blank(winner.text):
        severity, why = Severity.ERROR, f"{name} takes its place, though it is empty"
    elif _links_to(winner, loser.path):
        severity, why = Severity.WARNING, f"{name} takes its place, and a link to this file loads nothing"
    else:
        is_meant = is_shared(name_of(file.winner)) and _is_apart_on_purpose(loser, winner, is_beside)
        is_meant = is_meant or (loser.size < _POINTER_LENGTH // 2 and _only_points(context, loser, winner))
        severity, why = Severity.HINT if is_meant else Severity.INFO, f"{name} takes its place"
    own = with_article(own_name(context.agent), starts_sentence=True)
    if is_beside:
        fixes = _import_it(context, file, loser, winner)
        advice = f"Import it from {name}." if fixes else ""
    elif is_inside(file.winner, served):
        fixes = links_from(context, served, loser)
        advice = f"{own} beside it could link to it."
    else:
        fixes = bridges(context, served, loser) if severity > Severity.HINT else ()
        advice = f"{own} beside it could import it."
    advice = f"Delete {name}." if is_blank(winner.text) else advice
    related = (Place(fs.place(file.winner), context.top(winner.path), "This file wins"),)
    folder = _folder_served(file.winner)
    when = "" if is_inside(file.path, folder) else f"Started in {context.short(folder)}, "
    sentences = (f"{when}{WHO} never read{S} this file: {why}.", advice)
    yield Problem(loser.path, context.top(loser.path), sentences, fixes, severity, related=related)


def _folder_served(path: str) -> str:
    """The folder that a context file speaks for."""
    folder = parent(path)
    return parent(folder) if name_of(folder).startswith(".") else folder


def _says_the_same(context: Context, loser: Source, winner: Source) -> bool:
    if loser is winner or is_blank(loser.text) or _have_same_words(loser.text, winner.text):
        return True
    text = loser.text.removeprefix(BOM)
    is_bare_import = len(text.split(maxsplit=1)) == 1 and _mentions(context, loser, winner.path)
    is_one_line = "\n" not in loser.text.strip() and len(collapse(text)) < _POINTER_LENGTH // 4
    is_bare_link = is_one_line and "@" not in text and _links_to(loser, winner.path)
    return is_bare_import or is_bare_link or any(flattened_target(context.fs, source) for source in (loser, winner))


def _have_same_words(one: str, other: str) -> bool:
    """Most texts differ at once, and one winner meets many losers."""
    one, other = one.removeprefix(BOM), other.removeprefix(BOM)
    starts = [text.split(maxsplit=_FIRST_WORDS)[:_FIRST_WORDS] for text in (one, other)]
    return starts[0] == starts[1] and one.split() == other.split()


def _mentions(context: Context, source: Source, target: str) -> bool:
    """Whether the text has `@target` in its prose."""
    places = _files_named(context.fs, source).get(target, ())
    return any(context_at(source, at) is not MarkdownContext.CODE for at in places)


@cached
def _files_named(fs: Snapshot, source: Source) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for at in source.parsed(mention_offsets)[:200]:
        if named := named_file(fs, source.text, at, parent(source.path)):
            places.setdefault(fs.identity(named.target), []).append(at)
    return places


def _imports(context: Context, importer: str, target: str) -> bool:
    """True also for an import that fails: that has its own finding."""
    return any(each.path == target or _mentions(context, each, target) for each in _sources_behind(*context, importer))


@cached
def _sources_behind(fs: Snapshot, site: Site, agent: Agent, importer: str) -> tuple[Source, ...]:
    document = if_loaded(fs, agent, importer, site.root, site.host)
    return tuple(dict.fromkeys(below.source for below, _ in document.tree())) if document else ()


def _links_to(winner: Source, target: str) -> bool:
    written = relative(target, parent(winner.path))
    if written not in winner.text:
        return False
    path = re.escape(written)
    is_pointer = len(winner.text) < _POINTER_LENGTH and re.search(rf"(?<![\w/-])(?:\./)?{path}", winner.text)
    return bool(is_pointer or re.search(rf"\]\((?:\./)?{path}[)#]", winner.parsed_text))


def _import_it(context: Context, file: ContextFile, loser: Source, winner: Source) -> tuple[Fix, ...]:
    served = parent(winner.path)
    is_near = parent(loser.path) in (served, parent(served) if name_of(served).startswith(".") else served)
    if not is_near or context.fs.entry(file.winner).is_link or _imports(context, file.path, winner.path):
        return ()
    return added_import(context, winner, loser)


def _only_points(context: Context, loser: Source, winner: Source) -> bool:
    """It sends the reader to the winner, and has nothing else but a title and a line about itself."""
    lines = [line for line in loser.text.splitlines() if line.strip() and not line.startswith("#")]
    rest = [line for line in lines if name_of(winner.path) not in line and not line.startswith("This file ")]
    return not rest and _mentions(context, loser, winner.path)


def _is_apart_on_purpose(loser: Source, winner: Source, is_beside: bool) -> bool:
    """Sample code for a package's users, or a short page for other agents beside a long guide."""
    if is_beside:
        return loser.size > _PAGE and winner.size > _MUCH_LONGER * loser.size
    samples = [code for code in re.split(r"(?m)^ {0,3}```", loser.text)[1::2] if re.search(r"\n(?:import|from) ", code)]
    return len(samples) >= _MANY_SAMPLES and 2 * sum(map(len, samples)) > len(loser.text)


SYMLINK = Rule(
    "file-symlink",
    Severity.WARNING,
    """The agent refuses a context file or a `SKILL.md` that is a symbolic link.

    Radian loads nothing from a folder whose winning name is a link; a real `AGENTS.md` that holds `@CLAUDE.md` works.
    It lists a linked `SKILL.md` but refuses to run it, and Codex skips one. A linked skill folder is fine.
    """,
)


@SYMLINK.on(FileOutcome.SYMLINK)
def _linked_file(context: Context, file: ContextFile) -> Iterator[Problem]:
    path = context.fs.place(file.path)
    sentences = (
        f"{WHO} refuse{S} this file, a symbolic link to {context.short(file.real)}, and load{S} none from this folder.",
        "Make it a real file that imports the other.",
    )
    yield Problem(path, context.top(path), sentences)


@SYMLINK.on(SkillDefectKind.SYMLINK)
def _linked_skill(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    path = context.fs.place(defective.text.found_as)
    effect = f"refuse{S} to run" if defective.defect.effect is Effect.NOT_RUN else f"skip{S}"
    sentences = (f"{WHO} {effect} this skill: its SKILL.md is a symbolic link.", "Link the whole folder instead.")
    yield Problem(path, context.top(path), sentences)


REPEATED = Rule(
    "file-repeated",
    Severity.INFO,
    """The agent loads the same context file twice.

    cast and Codex read each folder's file without asking whether they have seen it through a link. Copilot CLI reads
    `AGENTS.md` and a `CLAUDE.md` that imports it. Cursor reads `AGENTS.md`, `CLAUDE.md` and `.cursorrules`, however
    alike they are. The second copy is paid for in every request.
    """,
)


@REPEATED.on(Load)
def _repeated(context: Context, load: Load) -> Iterator[Problem]:
    first: dict[str, ContextFile] = {}
    for file in load.files:
        if file.is_loaded and (earlier := first.setdefault(file.real, file)) is not file:
            link, other = (file, earlier) if context.fs.entry(file.path).is_link else (earlier, file)
            path = context.fs.place(link.path)
            sentence = f"{WHO} send{S} this text twice: through this link, and as {context.short(other.path)}."
            yield Problem(path, context.top(path), (sentence,))


ORDER_REVERSED = Rule(
    "file-order-reversed",
    Severity.HINT,
    """A nested file comes before the outer one in the prompt.

    Gemini CLI sorts its files by path, so `Apps/GEMINI.md` precedes the root's `GEMINI.md`, and the general text has
    the last word. OpenCode puts every nested file first, and Copilot CLI those between the root and the working
    folder, so a project is told of that once.
    """,
    is_only_hint=True,
)


@ORDER_REVERSED.on(Load)
def _order_reversed(context: Context, load: Load) -> Iterator[Problem]:
    for inner, outer in zip(load.files, load.files[1:], strict=False):
        if len(inner.path) > len(outer.path) and inner.is_loaded and outer.is_loaded and not outer.is_on_touch:
            is_nested = is_inside(inner.path, parent(outer.path)) and is_inside(outer.path, context.site.root)
            is_global = parent(inner.path) == context.agent.home_folder(context.site.host)
            if is_nested and not is_global and name_of(inner.path) == name_of(outer.path):
                sentence = f"{WHO} put{S} this file before {context.short(outer.path)}, which then has the last word."
                is_general = context.agent.puts_inner_first
                sentences = (sentence, "That is its order for nested files.") if is_general else (sentence,)
                once_per = context.site.root if is_general else ""
                yield Problem(inner.real, context.top(inner.real), sentences, once_per=once_per)
