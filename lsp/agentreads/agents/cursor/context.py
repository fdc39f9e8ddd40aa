"""Which files Cursor takes for rules, and when each arrives."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agentreads.agents.cursor import LEGACY_FILE, MARKDOWN_NAMES, RULES, skills
from agentreads.agents.cursor.folders import files_below, folders_in_play, why_not_entered
from agentreads.agents.cursor.overlap import without_copies
from agentreads.agents.cursor.reader import read_file
from agentreads.files.memo import cached
from agentreads.files.paths import child, is_inside, name_of, parent, relative
from agentreads.files.patterns import patterns
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import left_out
from agentreads.loading.clues import Shortlist
from agentreads.loading.folding import fold
from agentreads.model.activation import Trigger
from agentreads.model.launch import Launch
from agentreads.model.load import (
    ContextFile,
    FileOutcome,
    Folded,
    ListedRule,
    Load,
    LoaderIssue,
    LoaderIssueKind,
    Passage,
    RuleRun,
)
from agentreads.model.skill import SKILL_FILE
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import is_blank
from agentreads.text.spans import BOM, first_line


def load(fs: Snapshot, launch: Launch) -> Load:
    root, home = repository_root(fs, launch.cwd) or launch.cwd, launch.host.home
    folders = folders_in_play(launch, root)
    found: dict[str, ContextFile] = {}
    runs: dict[ContextFile, RuleRun] = {}
    # A touch may wake any rule, and a start among the rules may find one a second time.
    needs_each_rule = bool(launch.touches) or child(".cursor", "rules") in launch.cwd
    for folder, is_on_touch in folders.items():
        own = _files_of(fs, root, home, folder)
        runs |= {} if needs_each_rule else own.runs
        for file in own.unfolded() if needs_each_rule else own.files:
            found[file.path] = _touched(fs, file) if is_on_touch and file.is_loaded else file
    skill_set, always = skills.discover(fs, launch, root, folders)
    files = [*_once_each(fs, found.values()), *always]
    if launch.touches:
        matched = _matched(fs, launch, files)
        files = [_touched(fs, file) if file in matched else file for file in files]
    files.sort(key=lambda file: file.is_on_touch)
    described = (file for file in files if file.activation.trigger is Trigger.DESCRIPTION)
    listed = tuple([_listed(root, file) for file in described])
    issues, folded = _linked_markdown(fs, child(root, RULES)), Folded(tuple(files), runs)
    return Load(launch, folded.unfolded(), skill_set, issues, scoped=listed, folded=folded)


@cached
def _linked_markdown(fs: Snapshot, folder: str) -> tuple[LoaderIssue, ...]:
    """A link to another agent's rules. Renaming them would take them from that agent, so there is no fix."""
    paths = files_below(fs, folder) if fs.entry(folder).is_link else ()
    others = ("README.md", SKILL_FILE, *MARKDOWN_NAMES)
    first = next((path for path in paths if path.endswith(".md") and name_of(path) not in others), None)
    if first is None or any(path.endswith((".mdc", SKILL_FILE)) for path in paths):
        return ()
    message = f"{RULES} links here, but {WHO} read{S} none of these rules: a rule's name must end in .mdc."
    advice = "Link each file under such a name instead."
    return (
        LoaderIssue(LoaderIssueKind.NOT_READ, fs.identity(first), first_line(fs.text(first)), message, advice=advice),
    )


def _once_each(fs: Snapshot, files: Iterable[ContextFile]) -> Iterator[ContextFile]:
    """The client sends a linked AGENTS.md or CLAUDE.md again, but the editor is said to leave it out."""
    first: dict[str, ContextFile] = {}
    for file in files:
        is_named = file.is_loaded and name_of(file.path) in MARKDOWN_NAMES
        yield _repeated(fs, file) if is_named and first.setdefault(file.real, file) is not file else file


@cached
def _repeated(fs: Snapshot, file: ContextFile) -> ContextFile:
    return left_out(file, FileOutcome.ALREADY_LOADED)


@cached
def _touched(fs: Snapshot, file: ContextFile) -> ContextFile:
    return file._replace(outcome=FileOutcome.LOADED, is_on_touch=True)


def _matched(fs: Snapshot, launch: Launch, files: list[ContextFile]) -> set[ContextFile]:
    scopes = {file: file.activation.scope for file in files if file.activation.scope}
    shortlist = Shortlist((text, file) for file, scope in scopes.items() for text in scope.texts)
    paths = [touch.file for touch in launch.touches if touch.file]
    return {file for path in paths for file in shortlist.for_path(path) if scopes[file].matches(fs, path)}


def _listed(root: str, file: ContextFile) -> ListedRule:
    path, description = relative(file.path, root), file.activation.description
    return ListedRule(path, "", description, file.real, f"- {path}: {description}\n")


@cached
def _files_of(fs: Snapshot, root: str, home: str | None, folder: str) -> Folded:
    """A Markdown name in `.claude` or among the rules is a nested file, which waits for a touch in its own folder."""
    below = files_below(fs, child(folder, RULES))
    legacy = [child(folder, name) for name in fs.present(folder, (LEGACY_FILE,))]
    # The root's order differs from that of the search below it.
    names = ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md") if folder == root else MARKDOWN_NAMES
    own = [child(folder, name) for name in fs.present(folder, names)]
    rules = [path for path in below if path.endswith(".mdc")]
    files = [_file(fs, root, home, folder, path) for path in (*legacy, *rules, *own)]
    hidden = child(folder, ".claude")
    aside = [child(hidden, name) for name in fs.present(hidden, MARKDOWN_NAMES)]
    for path in (*aside, *(path for path in below if name_of(path) in MARKDOWN_NAMES)):
        file = _file(fs, root, home, parent(path), path)._replace(issues=())
        files.append(file._replace(outcome=FileOutcome.ON_DEMAND) if file.is_loaded else file)
    return fold(without_copies(files, root))


def _file(fs: Snapshot, root: str, home: str | None, folder: str, path: str) -> ContextFile:
    real, name = fs.identity(path), name_of(path)
    excluded = ContextFile(path, real, FileOutcome.EXCLUDED)
    if not is_inside(real, root):
        return excluded._replace(reason="it links out of the project, which the SDK refuses; the editor may read it")
    if name in MARKDOWN_NAMES and _is_cursorignored(fs, root, path):
        return excluded._replace(reason=".cursorignore covers it")
    reason = why_not_entered(fs, root, home, parent(path) if folder != root else root)
    if name == LEGACY_FILE and folder != root:
        reason = f"{LEGACY_FILE} is read only at the root"
    if not reason:
        return read_file(fs, path, tuple(dict.fromkeys((root, folder))))
    message = f"Started at the root, {WHO} never read{S} this file: {reason}."
    issue = LoaderIssue(LoaderIssueKind.NOT_READ, real, first_line(fs.text(path)), message)
    return excluded._replace(reason=reason, issues=(issue,) if real == path and not is_blank(fs.text(path)) else ())


def _is_cursorignored(fs: Snapshot, root: str, path: str) -> bool:
    lines = fs.text(child(root, ".cursorignore")).removeprefix(BOM).splitlines()
    return bool(lines) and patterns(fs, tuple(lines)).covers(relative(path, root))


def prompt(load: Load) -> Iterator[Passage]:
    """The server's own order and words are not known."""
    for file in load.files:
        for document in file.blocks:
            yield Passage(document.text(), document, file)
            yield Passage("\n\n")
    yield from (Passage(rule.entry) for rule in load.scoped)
