"""Editing in real VS Code. Each test has files of its own."""

import re

from playwright.sync_api import expect

from tests.editors.vscode import shown, until_visible, wait_until
from tests.support.trees import skill

FILES = {
    "AGENTS.md": "# Shop\n\n😀 @docs/build.md\n\n@docs/gone.md\n",
    "docs/build.md": "Build with make.\n\n@flags.txt\n",
    "docs/flags.txt": "Pass the frobnicate flag.\n",
}
MISNAMED, SKILL = ".agents/skills/ship/SKILL.md", ".agents/skills/deploy/SKILL.md"
PROJECT = {
    "agentreads.toml": 'agents = ["radian"]\n',
    **{f"{folder}/{name}": text for folder in ("hover", "live", "move") for name, text in FILES.items()},
    "complete/AGENTS.md": "# Shop\n\n",
    "complete/docs/build.md": "Build with make.\n",
    MISNAMED: skill("ship it!"),
    SKILL: skill("deploy", "Deploy a release.", body="Deploy $ARGUMENTS now.\n"),
}


def test_a_hover_and_a_squiggle_that_follows_the_disk(window):
    window.open("hover/AGENTS.md", 3, 8)
    expect(window.errors).to_have_count(1)
    expect(hover := window.hover()).to_contain_text(shown("Build with make."))
    expect(hover).to_contain_text(shown("Pass the frobnicate flag."))
    window.write({"hover/docs/gone.md": "Back again.\n"})
    expect(window.errors).to_have_count(0)


def test_a_quick_fix(window):
    window.open(MISNAMED, 2, 9)
    expect(window.errors).to_have_count(1)
    window.quick_fix("ship")
    expect(window.errors).to_have_count(0)
    assert re.match(r"---\nname: ship[\w-]*\ndescription", window.saved(MISNAMED, PROJECT[MISNAMED]))


def test_the_preview_follows_edits_and_leads_to_sources(window):
    window.open("live/AGENTS.md", 1, 7)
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


def test_the_preview_of_a_skill(window):
    window.open(SKILL)
    window.page.get_by_role("button", name="Show What the Agent Reads", exact=True).click()
    expect(window.preview).to_contain_text(shown("- deploy: Deploy a release."))
    expect(window.preview).to_contain_text(shown("Deploy sample arguments now."))
    window.click_lens("Change", "which arguments?")
    window.answer.fill("v2")
    window.answer.press("Enter")
    expect(window.preview).to_contain_text(shown("Deploy v2 now."))


def test_completion_after_an_at_sign(window):
    path = "complete/AGENTS.md"
    window.open(path, 3)
    expect(window.status).to_contain_text("Radian")
    window.type("@")
    suggestions = window.page.locator(".suggest-widget.visible .monaco-list-row")
    expect(suggestions.filter(has_text="docs").first).to_be_visible()
    window.type("docs/bu")
    window.press("Escape")
    expect(suggestions).to_have_count(0)
    until_visible(lambda: window.press("Control+Space"), suggestions)
    expect(suggestions.and_(window.page.locator(".focused"))).to_contain_text("build.md")
    window.press("Enter")
    assert window.saved(path, PROJECT[path]) == "# Shop\n\n@docs/build.md"


def test_moving_a_file_rewrites_imports(window):
    window.open("move/docs/build.md")
    expect(window.status).to_contain_text("Radian")
    window.run("File: Reveal Active File in Explorer View")
    expect(window.page.locator(".explorer-folders-view :focus .monaco-list-row.focused")).to_contain_text("build.md")
    window.press("F2")
    window.page.locator(".explorer-folders-view input").fill("guides/making.md")
    window.press("Enter")
    window.page.locator(".monaco-dialog-box").get_by_role("button", name="OK").click()
    moved = "move/docs/guides/making.md"
    wait_until((window.workspace / moved).exists)
    assert window.saved("move/AGENTS.md", FILES["AGENTS.md"]) == FILES["AGENTS.md"].replace("build", "guides/making")
    assert window.saved(moved, FILES["docs/build.md"]) == "Build with make.\n\n@../flags.txt\n"
