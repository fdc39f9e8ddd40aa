"""The server's life and the settings in real VS Code, with a Python that has nothing of ours installed."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.editors.vscode import COST, SERVER_ENDED, TREE, opened, shown, wait_until
from tests.support.trees import skill, write

RADIAN = {"agentreads.agents": ["radian"]}
PROJECT = {"AGENTS.md": "# Shop\n\n@docs/build.md\n\n@docs/gone.md\n", "docs/build.md": "Build with make.\n"}
AGENTREADS = Path(sys.executable).with_name("agentreads")


def chosen_agents(workspace):
    """In the user's settings, and in the workspace's."""
    paths = (workspace.parent / "data/User/settings.json", workspace / ".vscode/settings.json")
    texts = [path.read_text() if path.exists() else "" for path in paths]
    return tuple(json.loads(text or "{}").get("agentreads.agents") for text in texts)


def test_a_choice_of_agents_stays_in_its_workspace_unless_the_user_asks(installation, workspace):
    write(workspace, PROJECT | {"docs/build.md": "A line of thirty-two characters\n" * 1920})
    with opened(installation, workspace) as window:
        window.notifications.get_by_role("button", name="Choose Agents").click()
        window.toggle_agents("Radian")
        window.press("Enter")
        wait_until(lambda: any(chosen_agents(workspace)))
        assert chosen_agents(workspace) == (None, ["radian"])
        window.open("AGENTS.md")
        expect(window.status).to_contain_text("Radian 60/64 KiB")
        expect(window.status).to_have_class(re.compile("warning-kind"))

        window.open_menu()
        window.choose("Choose the agents")
        window.toggle_agents("Radian", "Codex")
        window.choose("All my projects")
        expect(window.status).to_contain_text("Codex 38 B/32 KiB")
        expect(window.rows(TREE).first).to_contain_text("Codex")
        assert chosen_agents(workspace) == (["codex"], None)

        window.run("agentreads: Choose the Agents")
        window.toggle_agents("Codex")
        window.press("Enter")
        expect(window.status).to_contain_text("Radian 60/64 KiB")
        assert chosen_agents(workspace) == (["codex"], [])


def test_the_settings_file_holds_until_the_user_sets_a_key(installation, workspace):
    write(workspace, PROJECT | {"agentreads.toml": 'agents = ["cast"]\n'})
    with opened(installation, workspace) as window:
        window.open("AGENTS.md")
        expect(window.status).to_contain_text("cast")
        window.run("agentreads: Choose the Agents")
        window.toggle_agents()
        window.press("Enter")

        window.open_menu()
        expect(window.question).to_contain_text("Show where the tokens go")
        window.press("Enter")
        expect(window.lens("cast")).to_be_visible()
        assert chosen_agents(workspace) == (None, None)

        window.write({".vscode/settings.json": json.dumps(RADIAN)})
        expect(window.status).to_contain_text("Radian")


def test_a_misspelt_rule_is_told_and_spoils_no_other_setting(installation, workspace):
    write(workspace, PROJECT)
    with opened(installation, workspace, RADIAN | {"agentreads.rules": {"import-mising": "off"}}) as window:
        expect(window.notifications.filter(has_text="import-mising")).to_be_visible()
        window.open("AGENTS.md")
        expect(window.status).to_contain_text("Radian")
        window.run("agentreads: Choose the Agents")
        window.toggle_agents("Radian", "cast")
        window.press("Enter")
        expect(window.status).to_contain_text("cast")


def test_the_views_say_when_the_server_is_stopped(installation, workspace):
    write(workspace, PROJECT)
    program, pid, refusal = (workspace.parent / name for name in ("serve", "pid", "refuse"))
    program.write_text(f"#!/bin/sh\n[ -e '{refusal}' ] && exit 3\necho $$ > '{pid}'\nexec '{AGENTREADS}' \"$@\"\n")
    program.chmod(0o755)
    settings = RADIAN | {"agentreads.executable": str(program)}
    with opened(installation, workspace, settings, may_log=SERVER_ENDED) as window:
        window.open("AGENTS.md")
        window.run("agentreads: Show What the Agent Reads")
        expect(window.preview).to_contain_text(shown("Build with make."))
        expect(window.rows(TREE).first).to_contain_text("Radian")

        refusal.touch()
        os.kill(int(pid.read_text()), signal.SIGKILL)
        expect(window.preview.locator(".view-lines")).to_have_text(shown("The agentreads server has stopped."))
        expect(window.preview).not_to_contain_text(shown("Build with make."))
        expect(window.lens("Restart the server")).to_be_visible()
        for view in (COST, TREE):
            expect(rows := window.rows(view)).to_have_count(0)
            expect(window.pane(view)).to_contain_text("The agentreads server is not running.")
        window.run("agentreads: Choose the Agents")
        expect(window.notifications.filter(has_text="The agentreads server has stopped.")).to_be_visible()

        refusal.unlink()
        window.pane(TREE).get_by_role("button", name="Restart the Server").click()
        expect(window.preview).to_contain_text(shown("Build with make."))
        expect(rows.first).to_contain_text("Radian")


def test_without_python_it_links_to_a_download_and_a_setting_fixes_it(installation, workspace):
    write(workspace, PROJECT)
    with opened(installation, workspace, RADIAN, has_python=False) as window:
        link = window.notifications.filter(has_text="needs Python 3.11").get_by_role("link", name="Download Python")
        expect(link).to_have_attribute("href", "https://www.python.org/downloads/")
        window.open("AGENTS.md")
        expect(window.status).to_have_text(re.compile("agentreads"))
        command = str(AGENTREADS)
        window.write({".vscode/settings.json": json.dumps({"agentreads.executable": command})})
        expect(window.errors).to_have_count(1)

        window.run("agentreads: Restart the Server")
        wait_until(lambda: window.log().count(f"Starting {command}") == 2)
        expect(window.status).to_contain_text("Radian")
        expect(window.errors).to_have_count(1)


def test_an_untrusted_workspace_runs_nothing_of_its_own(installation, workspace):
    trace, program = workspace.parent / "ran", workspace / "program"
    modules = dict.fromkeys(("json.py", "sitecustomize.py", "agentreads/__init__.py"), f"open({str(trace)!r}, 'w')")
    named = json.dumps({"agentreads.python": str(program), "agentreads.executable": str(program)})
    write(workspace, PROJECT | modules | {"program": f"#!/bin/sh\n: > '{trace}'", ".vscode/settings.json": named})
    program.chmod(0o755)
    with opened(installation, workspace, RADIAN, is_trusted=False) as window:
        expect(window.page.locator(".statusbar")).to_contain_text("Restricted Mode")
        window.open("AGENTS.md")
        expect(window.errors).to_have_count(1)
    assert not trace.exists()


@pytest.mark.parametrize(
    "files",
    [{"CLAUDE.md": "@gone.md\n"}, {".claude/skills/ship/SKILL.md": skill("ship")}],
    ids=["a file", "a folder with a skill"],
)
def test_it_starts_only_when_another_program_brings_the_first_instruction_file(installation, workspace, files):
    write(workspace, {"README.md": "@gone.md\n"})
    (arriving,) = write(workspace.parent / "elsewhere", files).iterdir()
    with opened(installation, workspace, {"agentreads.agents": ["claude"]}) as window:
        wait_until(lambda: "Waiting for an instruction file" in window.log())
        window.write({"notes/plan.md": "@gone.md\n"})
        expect(window.explorer.filter(has_text="notes")).to_be_visible()
        assert "Starting" not in window.log()
        arriving.rename(workspace / arriving.name)
        expect(window.rows(TREE).filter(has_text=re.compile("gone.md|ship"))).to_be_visible()


def test_it_starts_for_a_rule_deep_in_the_workspace(installation, workspace):
    write(workspace, {"apps/web/.cursor/rules/ui/hooks.mdc": "---\nalwaysApply: true\n---\nUse hooks.\n"})
    with opened(installation, workspace) as window:
        expect(window.pane(TREE)).to_be_visible()
        assert str(installation.python) in window.log()
    assert list(installation.extensions.glob("*/bundled/libs/lsprotocol/__pycache__/types.*.pyc"))
