"""Editing at random, in one process: much faster than through the server, and it shrinks a failure."""

from hypothesis.stateful import invariant, run_state_machine_as_test

from agentreads.analysis.workspace import Workspace
from agentreads.config.settings import Settings
from agentreads.server.documents import Documents
from tests.properties.editing import Editing
from tests.properties.effort import tried
from tests.properties.in_process import nothing_logged, scanned


class InProcess(Editing):
    def start(self):
        self.documents = Documents(Workspace())
        self.workspace = self.documents.workspace
        self.workspace.settings = Settings(home=self.home)
        self.documents.set_folders([self.root.as_uri()])

    def show(self, path, text):
        self.workspace.findings_in(self.documents.put(path.as_uri(), 0, text).path)
        self.workspace.tidy()

    def hide(self, path):
        self.documents.close(path.as_uri())

    def disk_changed(self, paths):
        self.documents.refresh(list(map(str, paths)))

    def await_findings(self, fs, expected, skipped):
        def compared(findings):
            return {(f.path, f.span, f.code, f.severity, f.message) for f in findings if f.path not in skipped}

        assert compared(scanned(self.workspace)) == compared(expected)

    @invariant()
    def agrees(self):
        self.compare()


def test_the_workspace_finds_what_a_fresh_check_finds():
    with nothing_logged():
        run_state_machine_as_test(InProcess, settings=tried(10, stateful_step_count=20))
