"""Editing at random, with the real server and its own watcher."""

import os
import re
import time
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
        # Helix registers a watcher, and then reports only its own saves.
        watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": self.claims_to_watch}}}
        self.client = Client(self.root, options={"home": self.home}, capabilities=watching, spelling=self.uri)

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
        self.client.catch_up()  # The server tells unsaved text by comparing it with the disk.

    def saved(self, path):
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.uri(path)}})
        if self.claims_to_watch:
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri(path), "type": 2}]})
        self.client.catch_up()

    def let_pass(self, seconds):
        time.sleep(seconds)

    def hide(self, path):
        self.client.close(path)

    def disk_changed(self, paths):
        """The server must notice by itself."""

    def await_findings(self, fs, findings, skipped):
        # Each tab shows the findings of its own text, and stands for the file behind a link if it has that text.
        names, expected, hidden = {}, set(), set()
        for tab, text in self.buffers.items():
            place, real = place_of(tab), os.path.realpath(tab)
            is_current = fs.source(real) and fs.text(real) == text
            for path in (place, real) if is_current else (place,):
                names.setdefault(path, set()).update([tab] if is_current else [])
            if fs.source(real) and not is_current:
                own_fs, own, own_skipped = self.checked(tab)
                expected |= {as_shown(own_fs, tab, f) for f in own if f.path in (place, real)}
                hidden |= {tab} if real in own_skipped else set()
            elif not is_current:
                names[place].add(tab)
        hidden |= {name for path in skipped for name in names.get(path, [Path(path)])}
        expected |= {as_shown(fs, name, f) for f in findings for name in names.get(f.path, [Path(f.path)])}

        def shown():
            published = {
                (path, *each["range"]["start"].values(), each["code"], each["severity"], each["message"])
                for path, params in self.client.published.items()
                for each in params["diagnostics"]
                if not each.get("tags") and not MIRRORED.match(each["message"])
            }
            return {each for each in published if each[0] not in hidden or each in expected}

        try:
            self.client.wait(lambda: shown() == expected)
        except AssertionError:
            raise AssertionError({"missing": expected - shown(), "extra": shown() - expected}) from None


def as_shown(fs, name, finding):
    position = LineIndex(fs.text(finding.path)).position(finding.span.start, Unit.UTF16)
    return (name, *position, finding.code, 5 - finding.severity, finding.message)


def test_the_server_shows_what_a_fresh_check_finds():
    # A failure waits out the client's timeout, so shrinking would take hours. test_workspace.py can shrink.
    settings = tried(2, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(ThroughTheServer, settings=settings)
