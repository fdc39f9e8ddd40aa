"""Entries that are not what their names promise."""

import os
import shutil

import pytest

from agentreads.analysis.check import Target, check
from agentreads.config.settings import Settings
from agentreads.files import disk
from agentreads.files.snapshot import Snapshot
from tests.reliability.capped import CANARY, capped, linux_only, said, survived
from tests.support.command import agentreads
from tests.support.trees import Link, skill, write

pytestmark = linux_only

SKILL = ".agents/skills/s/SKILL.md"


def test_loops_of_links(repo):
    files = {
        "AGENTS.md": Link("AGENTS.md"),
        "CLAUDE.md": "@ping.md\n@here/here/here/gone.md\n",
        "ping.md": Link("pong.md"),
        "pong.md": Link("ping.md"),
        "here": Link("."),
        ".agents/skills/loop": Link("loop"),
        **{f".agents/skills/up{number}": Link("..") for number in range(20)},
        # Each leads through the next by a long way.
        ".claude": Link("far0" + "/." * 100),
        **{f"far{number}": Link(f"far{number + 1}" + "/." * 100) for number in range(30)},
    }

    found = survived(repo, files)

    assert "leads nowhere" in said(found, "AGENTS.md", "file-unreadable")
    assert "leads nowhere" in said(found, ".agents/skills/loop", "file-unreadable")
    assert "ping.md is a link that leads nowhere" in said(found, "CLAUDE.md", "import-missing")


def test_a_fifo_or_a_device_is_never_read(repo):
    write(repo, {"CLAUDE.md": "@pipe.md\n", "GEMINI.md": Link("/dev/zero"), ".agents/skills/s/": "", ".codex/": ""})
    for name in ("AGENTS.md", "pipe.md", SKILL, ".gitignore", "pyproject.toml", ".codex/config.toml"):
        os.mkfifo(repo / name)

    found = survived(repo)

    for name in ("AGENTS.md", "GEMINI.md", SKILL):
        assert "not a regular file" in said(found, name, "file-unreadable")
    assert "not a regular file" in said(found, "CLAUDE.md", "import-unreadable")


def test_bytes_that_are_not_utf8_in_text_and_in_names(repo):
    folder, other = os.fsdecode(b"caf\xe9"), os.fsdecode(b".agents/skills/\xff/SKILL.md")
    files = {
        "AGENTS.md": b"caf\xe9 @\xff.md\n",
        f"{folder}/AGENTS.md": "@gone.md\n",
        other: "---\ndescription: A.\n---\n",
    }

    found = survived(repo, {**files, SKILL: skill("s").encode() + b"\xc3"})

    assert "file-not-utf8" in found["AGENTS.md"]
    assert "skip the skill" in said(found, SKILL, "file-not-utf8")
    assert "import-missing" in found[f"{folder}/AGENTS.md"]
    assert "skill-name-invalid" in found[other]
    for form in ("sarif", "github"):
        assert "caf" in capped(repo, "check", "--format", form, status=1)
    for form in ("prompt", "json"):
        assert "@gone.md" in capped(repo, "show", folder, "--format", form, status=0)


def test_utf16(repo):
    files = {
        "AGENTS.md": "Text.\n".encode("utf-16"),
        "big/AGENTS.md": "\ufeffText.\n".encode("utf-16-be"),
        "bare/AGENTS.md": "Text.\n".encode("utf-16-le"),
        SKILL: skill("s").encode("utf-16"),
    }

    found = survived(repo, files)

    for name in files:
        assert list(found[name]) == ["file-not-utf8"]
        assert "UTF-16" in said(found, name, "file-not-utf8")


def test_no_permission(repo):
    files = {"AGENTS.md": "A.\n", "CLAUDE.md": "@a.md\n@shut/b.md\n", "a.md": "A.\n", "shut/b.md": "B.\n"}
    write(repo, {**files, SKILL: skill("s"), ".claude/skills/t/SKILL.md": skill("t"), ".claude/rules/r.md": "R.\n"})
    locked = [repo / name for name in ("AGENTS.md", "a.md", "shut", SKILL, ".claude/skills/t", ".claude/rules")]
    for path in locked:
        path.chmod(0)
    try:
        found = survived(repo)
    finally:
        for path in locked:
            path.chmod(0o700)

    for name in ("AGENTS.md", SKILL, ".claude/skills/t/SKILL.md"):
        assert "permission is denied" in said(found, name, "file-unreadable")
    assert ["permission is denied" in message for message in found["CLAUDE.md"]["import-unreadable"]] == [True, True]


def test_very_deep_folders(repo):
    deepest_checked = "d/" * (149 - len(repo.parts))
    write(repo, {"AGENTS.md": f"@{'d/' * 400}a.md\n", deepest_checked + "AGENTS.md": "@gone.md\n"})
    folders = [str(repo) + "/d" * depth for depth in range(1, 1500)]
    for folder in folders:
        os.makedirs(folder, exist_ok=True)
    try:
        found = survived(repo)
        assert "Radian" in capped(repo, "show", deepest_checked, status=0)
        for command in ("check", "show"):
            refused = agentreads(command, folders[-1], cwd=repo)
            assert (refused.returncode, refused.stderr.endswith("more than 150 folders deep\n")) == (2, True)
    finally:
        for folder in reversed(folders):
            shutil.rmtree(folder)  # All at once would exhaust the stack.

    assert "import-missing" in found[deepest_checked + "AGENTS.md"]


@pytest.mark.parametrize("call", ["read", "list_folder", "link_target"])
def test_files_that_vanish_between_being_seen_and_being_read(repo, monkeypatch, caplog, call):
    files = {"AGENTS.md": "@a.md\n", "CLAUDE.md": Link("AGENTS.md"), "GEMINI.md": "@a.md\n", "a.md": "@gone.md\n"}
    files = {f"app/{name}": content for name, content in {**files, SKILL: skill("s")}.items()}
    real = getattr(disk, call)
    vanished = []

    def too_late(path):
        if path.startswith(str(repo / "app")) and path not in vanished and not vanished[turn:]:
            vanished.append(path)
            if len(vanished) > turn:
                shutil.rmtree(repo / "app")
        return real(path)

    monkeypatch.setattr(disk, call, too_late)
    for turn in range(100):
        shutil.rmtree(repo / "app", ignore_errors=True)
        write(repo, {**files, CANARY: "@gone.md\n"})
        vanished.clear()
        report = check(Snapshot(), [Target(str(repo))], Settings())
        assert (str(repo / CANARY), "import-missing") in [(finding.path, finding.code) for finding in report.findings]
        if len(vanished) <= turn:
            break

    assert turn > 0
    assert caplog.text == ""
