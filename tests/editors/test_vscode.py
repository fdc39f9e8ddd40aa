"""The built extension in real VS Code, with a Python that has nothing of ours installed."""

import json
import re
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.editors.vscode import opened, retried, wait_until
from tests.support.trees import write

RADIAN = {"agentreads.agents": ["radian"]}
PROJECT = {
    "AGENTS.md": "# Shop\n\n😀 @docs/build.md\n\n@docs/gone.md\n",
    "docs/build.md": "Build with make.\n\n@flags.txt\n",
    "docs/flags.txt": "Pass the frobnicate flag.\n",
}
SKILL = ".agents/skills/ship/SKILL.md"


def shown(text):
    """The editor draws spaces as no-break spaces."""
    return re.compile(r"\s".join(map(re.escape, text.split(" "))))


def test_a_squiggle_a_hover_and_a_quick_fix(installation, workspace):
    write(workspace, PROJECT | {SKILL: "---\nname: ship it!\ndescription: Ship a release.\n---\nGo.\n"})
    with opened(installation, workspace, RADIAN) as window:
        window.open("AGENTS.md", 3, 8)
        expect(window.errors).to_have_count(1)
        expect(window.hover(shown("Build with make."))).to_contain_text(shown("Pass the frobnicate flag."))
        window.write({"docs/gone.md": "Back again.\n"})
        expect(window.errors).to_have_count(0)

        window.open(SKILL, 2, 9)
        expect(window.errors).to_have_count(1)
        window.quick_fix("ship")
        expect(window.errors).to_have_count(0)
        window.save_until(SKILL, r"---\nname: ship[\w-]*\ndescription.*")
        assert str(installation.python) in window.log()
    assert list(installation.extensions.glob("*/bundled/libs/lsprotocol/__pycache__/types.*.pyc"))


def test_the_preview_follows_edits_and_leads_to_sources(installation, workspace):
    write(workspace, PROJECT)
    with opened(installation, workspace, RADIAN) as window:
        window.open("AGENTS.md", 1, 7)
        expect(window.status).to_contain_text("Radian")
        window.run("agentreads: Show What the Agent Reads")
        expect(window.preview).to_contain_text(shown("Pass the frobnicate flag."))
        expect(window.lens("docs/flags.txt")).to_be_visible()
        window.type("ping rules")
        expect(window.preview).to_contain_text(shown("# Shopping rules"))

        window.preview.get_by_text(shown("frobnicate")).click()
        window.run("agentreads: Go to the Source of This Line")
        expect(window.active_tab).to_contain_text("flags.txt")
        expect(window.status).to_contain_text("Radian")
        window.type("Never ")  # Unsaved, and in a file that is not Markdown.
        expect(window.preview).to_contain_text(shown("Never Pass the frobnicate flag."))

        window.click_lens("Radian", "Preview which agent?")
        window.choose("Codex")
        expect(window.preview).to_contain_text("@docs/build.md")


def test_the_preview_of_a_skill(installation, workspace):
    write(workspace, {SKILL: "---\nname: ship\ndescription: Ship a release.\n---\nDeploy $ARGUMENTS now.\n"})
    with opened(installation, workspace, RADIAN) as window:
        window.open(SKILL)
        window.page.get_by_role("button", name="Show What the Agent Reads", exact=True).click()
        expect(window.preview).to_contain_text(shown("- ship: Ship a release."))
        expect(window.preview).to_contain_text(shown("Deploy sample arguments now."))
        window.click_lens("Change", "which arguments?")
        window.answer.fill("v2")
        window.answer.press("Enter")
        expect(window.preview).to_contain_text(shown("Deploy v2 now."))


def test_the_tree_the_status_bar_and_the_choice_of_agents(installation, workspace):
    write(workspace, PROJECT | {"docs/flags.txt": "A line of thirty-two characters\n" * 1920})
    with opened(installation, workspace) as window:
        window.notifications.get_by_role("button", name="Choose Agents").click()
        window.choose("Radian")
        window.page.locator(".quick-input-widget").get_by_role("button", name="OK").click()
        window.open("AGENTS.md")
        expect(window.status).to_contain_text("Radian 60/64 KiB")
        expect(window.status).to_have_class(re.compile("warning-kind"))

        rows = window.tree()
        expect(rows.filter(has_text="@flags.txt")).to_contain_text("60 KiB")
        rows.filter(has_text="@docs/gone.md").filter(has_text="missing").click()
        expect(window.position).to_contain_text("Ln 5,")

        window.status.click()
        window.choose("Radian")
        window.choose("Codex")
        window.page.locator(".quick-input-widget").get_by_role("button", name="OK").click()
        expect(window.status).to_contain_text("Codex 43 B/32 KiB")
        expect(rows.first).to_contain_text("Codex")


def test_the_settings_file_holds_until_the_user_sets_a_key(installation, workspace):
    write(workspace, PROJECT | {"agentreads.toml": 'agents = ["cast"]\n'})
    with opened(installation, workspace) as window:
        window.open("AGENTS.md")
        expect(window.status).to_contain_text("cast")
        window.write({".vscode/settings.json": json.dumps(RADIAN)})
        expect(window.status).to_contain_text("Radian")


def test_completion_after_an_at_sign_and_moving_a_file(installation, workspace):
    write(workspace, PROJECT | {"AGENTS.md": "# Shop\n\n"})
    with opened(installation, workspace, RADIAN) as window:
        window.open("AGENTS.md", 3)
        expect(window.status).to_contain_text("Radian")
        window.type("@")
        suggestions = window.page.locator(".suggest-widget .monaco-list-row")
        expect(suggestions.filter(has_text="docs").first).to_be_visible()
        window.type("docs/bu")
        retried(lambda: window.press("Control+Space"), suggestions.and_(window.page.locator(".focused")), "build.md")
        window.press("Enter")
        window.save_until("AGENTS.md", "# Shop\n\n@docs/build.md")

        window.explorer.filter(has_text="docs").click()
        window.explorer.filter(has_text="build.md").click()
        window.press("F2")
        window.page.locator(".explorer-folders-view input").fill("guides/making.md")
        window.press("Enter")
        window.page.locator(".monaco-dialog-box").get_by_role("button", name="OK").click()
        wait_until((workspace / "docs/guides/making.md").exists)
        window.save_until("AGENTS.md", "# Shop\n\n@docs/guides/making.md")
        window.save_until("docs/guides/making.md", r"Build with make.\n\n@\.\./flags.txt\n")


def test_without_python_it_links_to_a_download_and_a_setting_mends_it(installation, workspace):
    write(workspace, PROJECT)
    with opened(installation, workspace, RADIAN, has_python=False) as window:
        link = window.notifications.filter(has_text="needs Python 3.11").get_by_role("link", name="Download Python")
        expect(link).to_have_attribute("href", "https://www.python.org/downloads/")
        window.open("AGENTS.md")
        expect(window.status).to_have_text(re.compile("agentreads"))
        command = str(Path(sys.executable).with_name("agentreads"))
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


def test_it_starts_only_for_an_instruction_file(installation, workspace):
    write(workspace, {"README.md": "@gone.md\n"})
    with opened(installation, workspace, RADIAN) as window:
        window.open("README.md")
        # The panel opens only once the extension is active.
        retried(lambda: window.run("agentreads: Show the Log"), window.page.locator(".part.panel"), "Output")
        assert "Starting" not in window.log()
        window.write({"AGENTS.md": "@gone.md\n"})
        window.open("AGENTS.md")
        expect(window.errors).to_have_count(1)
