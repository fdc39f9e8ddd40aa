"""What keeps a large repository quick gives the same answers, and does not grow with the product of two sizes."""

import random
import sys

import pytest

from agentreads.analysis.check import Target, check
from agentreads.analysis.launches import workers
from agentreads.config.settings import Settings
from agentreads.files import patterns
from agentreads.files.live import LiveSnapshot
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.loading import folding
from agentreads.text.substrings import SubstringIndex
from tests.properties.test_git import NAMES, pattern
from tests.support.trees import REPOSITORY, Link, write

SCOPED_AGENTS = Settings(agents=("claude", "copilot", "cursor"))


def findings(root, settings=SCOPED_AGENTS):
    return check(Snapshot(), [Target(str(root))], settings, None, None).findings


def rules(folder, count):
    files = {}
    for n in range(count):
        files[f"{folder}.claude/rules/r{n}.md"] = f'---\npaths: ["pkg{n}/**"]\n---\nRule {n}.\n'
        files[f"{folder}.cursor/rules/r{n}.mdc"] = f"---\nglobs: pkg{n}/**\n---\nRule {n}.\n"
    return files


def launches(count):
    return {f"pkg{n}/{('AGENTS.md', 'CLAUDE.md')[n % 2]}": f"Package {n}.\n" for n in range(count)}


def test_the_index_finds_the_entries_whose_words_all_occur():
    rng = random.Random(0)

    def word(longest):
        return "".join(rng.choices("ab/", k=rng.randint(0, longest)))

    entries = [[word(6) for _ in range(rng.randint(0, 2))] for _ in range(200)]
    index = SubstringIndex(entries)
    for text in (word(20) for _ in range(200)):
        assert index.found_in(text) == [n for n, words in enumerate(entries) if all(w in text for w in words)]


def test_crowded_patterns_give_the_same_verdicts(monkeypatch):
    rng = random.Random(0)
    lists = [[pattern(rng) for _ in range(60)] for _ in range(40)]
    paths = ["/".join(rng.choices(NAMES, k=rng.randint(1, 3))) + rng.choice(["", "/"]) for _ in range(100)]

    def verdicts(crowd):
        monkeypatch.setattr(patterns, "_CROWDED", crowd)
        return [list(map(patterns.Patterns(lines).verdict, paths)) for lines in lists]

    assert verdicts(0) == verdicts(1000)


def test_folded_rules_give_the_same_findings(tmp_path, monkeypatch):
    files = {**REPOSITORY, **launches(4), **rules("", 6), **rules("pkg1/", 3), "pkg1/pkg0/AGENTS.md": "Inner.\n"}
    files[".claude/rules/r2.md"] += "@gone.md\n"
    files[".claude/rules/r3.md"] = "Always.\n"
    files["main.py"] = ""
    files[".cursor/rules/AGENTS.md"] = "Among the rules.\n"
    files["linked/GEMINI.md"] = Link("../.cursor/rules/r4.mdc")
    root = write(tmp_path, files)
    folded = findings(root)
    assert {"rule-scope-empty", "import-missing"} <= {finding.code for finding in folded}
    monkeypatch.setattr(folding, "_waits", lambda file: False)
    assert findings(root) == folded


def scoped_rules(size):
    return rules("", size) | launches(size)


def ignored_folders(size):
    shapes = ("**/out{}/**\n", "/pkg*/*/out{}/\n", "*[._]out{}*\n")
    lines = "".join(shapes[n % 3].format(n) for n in range(size * 10))
    return {".gitignore": lines, **launches(size), **{f"pkg{n}/out{n}/a.txt": "" for n in range(size)}}


def rules_above_commands(size):
    return rules("", size) | {f"pkg{n}/.claude/commands/own{n}.md": "Do it.\n" for n in range(size)}


@pytest.mark.parametrize("tree", [scoped_rules, ignored_folders, rules_above_commands])
def test_four_times_the_size_takes_about_four_times_the_calls(tmp_path, tree, monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 1)  # Calls in a forked worker would go uncounted.

    def calls(size):
        root, count = write(tmp_path / str(size), REPOSITORY | tree(size)), 0

        def note(frame, event, argument):
            nonlocal count
            count += event == "call"

        sys.setprofile(note)
        try:
            findings(root)
        finally:
            sys.setprofile(None)
        return count

    calls(2)  # The first check also imports.
    assert calls(80) < 5.5 * calls(20)


def test_a_result_that_a_keystroke_skipped_survives_a_sweep_and_follows_the_disk(tmp_path):
    root = write(tmp_path, {"open.md": "", "closed.md": "old"})
    opened, closed, runs = str(root / "open.md"), str(root / "closed.md"), []

    @cached
    def on_disk(fs):
        runs.append(fs.text(closed))
        return runs[-1]

    fs = LiveSnapshot()
    for text in "abc":
        fs.set_buffer(opened, text)
        assert (fs.text(opened), on_disk(fs)) == (text, "old")
        list(fs.forget_unused())
    write(root, {"closed.md": "new"})
    fs.refresh([closed])
    assert on_disk(fs) == "new"
    assert runs == ["old", "new"]
