"""Editing at random, with the real server and its own watcher."""

import os
import re
from pathlib import Path

from hypothesis import Phase
from hypothesis.stateful import run_state_machine_as_test

from agentreads.text.lines import LineIndex
from agentreads.text.units import Unit
from tests.properties.editing import Editing, place_of
from tests.properties.effort import tried
from tests.support.client import Client

MIRRORED = re.compile(r"In \S[^:]*: ")


class ThroughTheServer(Editing):
    client = None

    def start(self):
        self.client = Client(self.root, options={"home": self.home})

    def teardown(self):
        try:
            if self.client:
                self.compare()
                assert self.client.log == ""
        finally:
            if self.client:
                self.client.stop()
            super().teardown()

    def show(self, path, text):
        if path in self.client.buffers:
            self.client.type(path, text)
        else:
            self.client.open(path, text)

    def hide(self, path):
        self.client.close(path)

    def disk_changed(self, paths):
        """The server must notice by itself."""

    def await_findings(self, fs, findings, skipped):
        # Each name of an open file shows its findings, unless another name has been typed in since.
        names = {}
        for path, text in self.buffers.items():
            real = os.path.realpath(path)
            for place in (place_of(path), real):
                names.setdefault(place, set()).update([path] if fs.buffers[real] == text else [])
        hidden = {name for path in skipped for name in names.get(path, [Path(path)])}
        expected = {
            (name, *LineIndex(fs.text(f.path)).position(f.span.start, Unit.UTF16), f.code, 5 - f.severity, f.message)
            for f in findings
            for name in names.get(f.path, [Path(f.path)])
            if name not in hidden
        }

        def shown():
            return {
                (path, *each["range"]["start"].values(), each["code"], each["severity"], each["message"])
                for path, params in self.client.published.items()
                for each in params["diagnostics"]
                if path not in hidden and not each.get("tags") and not MIRRORED.match(each["message"])
            }

        try:
            self.client.wait(lambda: shown() == expected)
        except AssertionError:
            raise AssertionError({"missing": expected - shown(), "extra": shown() - expected}) from None


def test_the_server_shows_what_a_fresh_check_finds():
    # A failure waits out the client's timeout, so shrinking would take hours. test_workspace.py can shrink.
    settings = tried(2, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(ThroughTheServer, settings=settings)
