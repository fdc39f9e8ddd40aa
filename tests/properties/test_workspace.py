"""Editing at random, in one process: much faster than through the server, and it shrinks a failure."""

from hypothesis.stateful import invariant, run_state_machine_as_test

from agentreads.analysis.workspace import Workspace
from agentreads.config.settings import Settings
from agentreads.server.documents import Documents
from tests.properties.editing import Editing
from tests.properties.effort import tried
from tests.support.in_process import nothing_logged, scanned


class InProcess(Editing):
    def start(self):
        self.documents = Documents(Workspace())
        self.workspace = self.documents.workspace
        self.workspace.settings = Settings(home=self.home)
        self.documents.set_folders([self.uri(self.root)])

    def show(self, path, text):
        self.workspace.findings_in(self.documents.put(self.uri(path), 0, text).path)
        self.workspace.tidy()

    def saved(self, path):
        self.documents.save(self.uri(path))

    def hide(self, path):
        self.documents.close(self.uri(path))

    def disk_changed(self, paths):
        self.documents.refresh(list(map(str, paths)))

    def await_findings(self, fs, expected, skipped):
        assert_same(scanned(self.workspace), expected, skipped, lambda path: True)
        for tab in self.buffers:
            self.compare_keystroke(tab, fs, expected, skipped)

    def compare_keystroke(self, tab, fs, expected, skipped):
        file = self.documents.find(self.uri(tab))
        if fs.source(file.real) and fs.text(file.real) != file.text:
            _, expected, skipped = self.checked(tab)
        with self.documents.serving(file.uri):
            found = self.workspace.findings_in(file.path)
        assert_same(found, expected, skipped, lambda path: path in (file.path, file.real))

    @invariant()
    def agrees(self):
        self.compare()


def assert_same(found, expected, skipped, counts):
    found, expected = (
        {(f.path, f.span, f.code, f.severity, f.message) for f in side if counts(f.path)} for side in (found, expected)
    )
    found = {each for each in found if each[0] not in skipped or each in expected}
    assert found == expected, {"missing": expected - found, "extra": found - expected}


def test_the_workspace_finds_what_a_fresh_check_finds():
    with nothing_logged():
        run_state_machine_as_test(InProcess, settings=tried(10, stateful_step_count=20))
