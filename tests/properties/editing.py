"""An author who edits, saves, renames and deletes at random, while an editor's findings must equal a fresh check's."""

import os
import shutil
import tempfile
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from agentreads.analysis.check import Target, check, project_at
from agentreads.analysis.per_file.readers import read_alone
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from tests.support.trees import REPOSITORY, skill, write
from tests.support.uris import neovim, vscode

FOLDERS = ("docs", "app", "app/docs", ".claude", ".claude/skills", ".agents/skills/one", ".agents/skills/two")
PROSE_FILES = (
    *("AGENTS.md", "CLAUDE.md", "GEMINI.md", "AGENTS.override.md", "agents.md", "a.md", "docs/a.md", "docs/b.md"),
    *("app/AGENTS.md", "app/CLAUDE.md", "app/docs/a.md", ".claude/CLAUDE.md", ".claude/rules/r.md"),
)
SKILL_FILES = (
    *(".agents/skills/one/SKILL.md", ".agents/skills/two/SKILL.md", ".claude/skills/one/SKILL.md"),
    *("docs/SKILL.md", "app/SKILL.md", ".agents/skills/one/skill.md"),
)
LINES = (
    *("@a.md", "@b.md", "@docs/a.md", "@docs/b.md", "@../a.md", "@../docs/a.md", "@AGENTS.md", "@../AGENTS.md"),
    *("@CLAUDE.md", "@docs", "😀 See @docs/a.md.", "(@a.md)", "@../../out.md", "```", "Text.", "LONG"),
)
PROSE = st.lists(st.sampled_from(LINES), max_size=3).map(
    lambda lines: "".join(line + "\n" for line in lines).replace("LONG", "words " * 6000)
)
SKILLS = st.builds(
    skill,
    st.sampled_from(("one", "two", "Bad Name")),
    st.sampled_from(("Does it.", "", "Use when: asked")),
    body=st.sampled_from(("Do it.\n", "[a](a.md)\n", "[a](../../../docs/a.md)\n")),
)
SETTINGS = (
    (".gitignore", "app/\n"),
    (".gitignore", ""),
    ("agentreads.toml", 'agents = ["radian"]\n'),
    ("agentreads.toml", ""),
    (".gemini/settings.json", '{"context": {"fileName": "a.md"}}'),
    (".codex/config.toml", "project_doc_max_bytes = 10\n"),
    (".codex/config.toml", "broken\n"),
)
FILES = st.one_of(
    st.tuples(st.sampled_from(PROSE_FILES[:3]), PROSE),
    st.tuples(st.sampled_from(PROSE_FILES), PROSE),
    st.tuples(st.sampled_from(SKILL_FILES), SKILLS),
    st.sampled_from(SETTINGS),
)
NAMES = st.sampled_from((*PROSE_FILES, *SKILL_FILES, *FOLDERS))
PICKS = st.integers(0, 30)


class Editing(RuleBasedStateMachine):
    """A subclass is the editor: it has `start`, `show`, `saved`, `hide`, `disk_changed` and `await_findings`."""

    def __init__(self):
        super().__init__()
        self.scratch = write(tempfile.mkdtemp(), {"home/": ""})
        self.root = write(self.scratch / "my répo (old)", REPOSITORY)
        self.home = str(self.scratch / "home")
        self.buffers = {}  # Each tab's text, the latest edit last.
        self.unsaved = set()

    def teardown(self):
        shutil.rmtree(self.scratch)

    @initialize(
        files=st.lists(FILES, min_size=3, max_size=8),
        has_many_folders=st.booleans(),
        spelling=st.sampled_from((vscode, neovim)),
        claims_to_watch=st.booleans(),
        twin=st.sampled_from((None, os.symlink, os.link)),
    )
    def begin(self, files, has_many_folders, spelling, claims_to_watch, twin):
        self.uri, self.claims_to_watch = spelling, claims_to_watch
        write(self.root, {**dict(files), **{f"src/{number}/": "" for number in range(110 * has_many_folders)}})
        if twin and (self.root / "AGENTS.md").exists():
            (self.root / "CLAUDE.md").unlink(missing_ok=True)
            twin(self.root / "AGENTS.md", self.root / "CLAUDE.md")
        self.start()
        self.compare()

    def entries(self):
        paths = (self.root / name for name in (*PROSE_FILES, *SKILL_FILES, *FOLDERS, *dict(SETTINGS)))
        return [path for path in paths if os.path.lexists(path)] or [self.root / "a.md"]

    def attempt(self, change, *paths):
        """The system may refuse, as when a file stands where a folder should."""
        places = [Path(place_of(path)) for path in paths]
        places = [next((above for above in place.parents[::-1] if not above.exists()), place) for place in places]
        try:
            paths[-1].parent.mkdir(parents=True, exist_ok=True)
            change()
        except OSError:
            pass
        self.disk_changed(places)

    @rule(file=FILES, is_atomic=st.booleans())
    def write_on_disk(self, file, is_atomic):
        path, text = self.root / file[0], file[1]
        if is_atomic:
            self.attempt(lambda: (write(self.scratch, {"new": text}) / "new").replace(path), path)
        else:
            self.attempt(lambda: path.write_text(text, "utf-8"), Path(os.path.realpath(path)))

    @rule(pick=PICKS)
    def delete(self, pick):
        path = picked(self.entries(), pick)
        self.attempt(lambda: shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(), path)

    @rule(pick=PICKS, name=NAMES)
    def rename(self, pick, name):
        old, new = picked(self.entries(), pick), self.root / name
        self.attempt(lambda: old.rename(new), old, new)

    @rule(pick=PICKS, name=NAMES)
    def link(self, pick, name):
        target, path = picked(self.entries(), pick), self.root / name
        if target.name != "agentreads.toml":  # Prose typed into it would make `check` refuse to run.
            self.attempt(lambda: path.symlink_to(target), path)

    @rule(pick=PICKS, name=st.sampled_from((*PROSE_FILES, *SKILL_FILES)))
    def hard_link(self, pick, name):
        target, path = picked(self.entries(), pick), self.root / name
        if target.suffix == ".md":
            self.attempt(lambda: os.link(os.path.realpath(target), path), path)
            self.compare()  # A name that comes, is written through and goes, all unseen, leaves no trace to follow.

    @rule(pick=PICKS, pause=st.sampled_from((0, 0.01, 0.05, 0.15)), prose=PROSE)
    def remove_then_recreate_the_folder(self, pick, pause, prose):
        path = picked(self.entries(), pick)
        if path.suffix == ".md" and path.is_file() and path.parent != self.root and not path.parent.is_symlink():
            self.attempt(path.unlink, path)
            self.let_pass(pause)
            self.attempt(lambda: (shutil.rmtree(path.parent), path.parent.mkdir()), path.parent)
            self.compare()
            self.attempt(lambda: path.write_text(prose, "utf-8"), path)
            self.compare()

    def let_pass(self, seconds):
        """Only a real watcher can lose a race."""

    @rule(pick=PICKS)
    def open_or_reload(self, pick):
        path = picked(self.entries(), pick)
        if (text := on_disk(path)) is not None and path not in self.unsaved:
            self.type(path, text)

    @rule(file=FILES)
    def open_and_type(self, file):
        self.type(self.root / file[0], file[1])

    @precondition(lambda self: self.buffers)
    @rule(pick=PICKS, prose=PROSE, skill=SKILLS)
    def type_on(self, pick, prose, skill):
        path = picked(self.buffers, pick)
        if path.suffix == ".md":
            self.type(path, skill if path.name == "SKILL.md" else prose)

    def type(self, path, text):
        if self.buffers.pop(path, None) != text:
            self.unsaved = self.unsaved - {path} if text == on_disk(path) else self.unsaved | {path}
        self.buffers[path] = text
        self.show(path, text)

    @precondition(lambda self: self.buffers)
    @rule(pick=PICKS, saves=st.booleans(), closes=st.booleans())
    def save_or_close(self, pick, saves, closes):
        path = picked(self.buffers, pick)
        if saves and not path.is_dir():
            self.attempt(lambda: path.write_text(self.buffers[path], "utf-8"), Path(os.path.realpath(path)))
            if self.buffers[path] == on_disk(path):
                self.unsaved.discard(path)
                self.saved(path)
        if closes or not saves:
            self.unsaved.discard(path)
            del self.buffers[path]
            self.hide(path)

    @rule()
    def compare(self):
        self.await_findings(*self.checked())

    def checked(self, tab=None):
        """A fresh check, with the latest unsaved text of each file, or with the text of this tab.

        Last come the files that only an unloaded open file leads to. There the editor may show more, but never less.
        """
        laid_over = [path for path in self.buffers if path in self.unsaved] + [tab] * bool(tab)
        fs = Snapshot({os.path.realpath(path): self.buffers[path] for path in laid_over})
        flags = Settings(home=self.home)
        # An open file is checked even where git ignores it, as one that is named to `check` is.
        tabs = [path for path in self.buffers if fs.entry(place_of(path)).is_file]
        report = check(fs, [Target(place_of(path)) for path in (self.root, *tabs)], flags)
        project = project_at(fs, str(self.root), flags)
        unread = {os.path.realpath(path) for path in tabs} - report.read
        unloaded = [document for path in unread for _, document in read_alone(fs, project, path)]
        editors_own = {below.source.path for document in unloaded for below, _ in document.tree()}
        return fs, report.findings, editors_own - report.read


def on_disk(path):
    return path.read_text("utf-8") if os.path.isfile(path) else None


def place_of(path):
    return os.path.join(os.path.realpath(path.parent), path.name)


def picked(options, pick):
    return list(options)[pick % len(options)]
