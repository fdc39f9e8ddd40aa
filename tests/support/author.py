"""The editor's features, called in the test's own process. A place is named by a needle: its first occurrence."""

from pathlib import Path

from agentreads.agents import BY_NAME
from agentreads.analysis.workspace import Workspace
from agentreads.config.settings import EDITOR_KEYS, parse_settings
from agentreads.features.completion import complete
from agentreads.features.fixes.quick_fixes import quick_fixes
from agentreads.features.hover import hover
from agentreads.features.lenses.activation import when_it_loads
from agentreads.features.lenses.costs import budget
from agentreads.features.refactors import extractions, import_at, inlinings, section_at
from agentreads.features.renaming.moves import plan_moves, tried
from agentreads.features.views.focus import focus_on
from agentreads.features.views.skill_preview import SAMPLE_ARGUMENTS
from agentreads.model.finding import Move, Severity
from agentreads.text.spans import Edit, Span, apply_edits
from tests.support.trees import move, write

CURSOR = "‸"


class Author:
    """Works in one folder, on the file that was opened last."""

    def __init__(self, root, settings):
        self.root, self.workspace = root, Workspace()
        self.workspace.folders = [str(root)]
        self.workspace.settings, errors = parse_settings(settings, EDITOR_KEYS)
        assert not errors

    # The file.

    def open(self, name):
        self.path = str(self.root / name)
        self.workspace.open[self.path] = self.workspace.fs.identity(self.path)
        return self

    def type(self, text):
        """Replaces the text, and does not save it."""
        self.workspace.fs.set_buffer(self.workspace.fs.identity(self.path), text)

    @property
    def text(self):
        return self.workspace.fs.text(self.path)

    @property
    def view(self):
        if not self.workspace.view(self.path).is_read:
            self.workspace.current_scan()  # Only a scan finds that a file is imported from another folder.
        return self.workspace.view(self.path)

    def at(self, needle):
        return self.text.index(needle)

    def apply(self, edits, moves=(), creates=()):
        """To the disk, or to the unsaved text where there is one. Returns the file's text."""
        fs = self.workspace.fs
        for path, text in creates:
            write(Path(path).parent, {Path(path).name: text})
        for path in {edit.path for edit in edits}:
            text = apply_edits(fs.text(path), [edit for edit in edits if edit.path == path])
            if path in fs.buffers:
                fs.set_buffer(path, text)
            else:
                Path(path).write_bytes(text.encode())
        for old, new in moves:
            Path(new).parent.mkdir(parents=True, exist_ok=True)
            move(Path(old), Path(new))
        fs.refresh_folders(list(fs.probed_folders))
        return self.text

    # Findings, and what can be done about them.

    def findings(self):
        """In the file and in what it imports."""
        self.workspace.current_scan()
        return self.workspace.findings_in(self.path)

    def loud_codes(self):
        return sorted(finding.code for finding in self.findings() if finding.severity > Severity.HINT)

    def quick_fixes(self, needle):
        span = Span(self.at(needle), self.at(needle) + len(needle))
        return [fix for _, fix in quick_fixes(self.workspace, self.path, span, can_create=True).fixes]

    def refactors(self, needle):
        view, offset = self.view, self.at(needle)
        if item := import_at(view, offset):
            return inlinings(self.workspace, view, item)
        section = section_at(view, offset)
        return extractions(self.workspace, view, section) if section else []

    def run(self, fix):
        return self.apply(fix.edits, fix.moves, fix.creates)

    def plan(self, *moves):
        """For the editor's own moves, each a pair of names."""
        moves = [Move(str(self.root / old), str(self.root / new)) for old, new in moves]
        return tried(self.workspace, plan_moves(self.workspace, moves))

    # Completion. Each of these first types its text, in which ‸ is the cursor.

    def complete(self, marked):
        self.type(marked.replace(CURSOR, ""))
        return complete(self.view, marked.index(CURSOR))

    def offers(self, marked):
        found = self.complete(marked)
        return {offer.label: offer for offer in found.offers} if found else {}

    def labels(self, marked):
        return list(self.offers(marked))

    def accept(self, marked, label):
        found = self.complete(marked)
        (offer,) = [offer for offer in found.offers if offer.label == label]
        return self.apply([Edit(self.view.source.path, found.span, offer.text)])

    # What is shown.

    def hover(self, needle):
        found = hover(self.view, self.at(needle))
        return found and found.markdown

    @property
    def focus(self):
        """What the status, the tree and the preview start from."""
        return focus_on(self.workspace, self.path)

    def preview(self, agent=None, arguments=SAMPLE_ARGUMENTS):
        focus = self.focus
        agent = BY_NAME[agent] if agent else focus.likely_agent()
        return focus.preview(agent, focus.load_of(agent), arguments)

    def tree(self):
        """Of the first agent in use."""
        return self.focus.tree(self.focus.agents[0], self.focus.folder)

    def lenses(self):
        return [lens[0] for lens in filter(None, (when_it_loads(self.view), budget(self.view)))]
