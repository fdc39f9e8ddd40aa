"""The side bar's views, the status bar's menu and the way into and out of the preview, in real VS Code."""

import re

import pytest
from playwright.sync_api import expect

from tests.editors.vscode import COST, TREE, shown, until_visible

ORDERS = "".join(f"Order {n:04} takes thirty-two B.\n" for n in range(1200))
PROJECT = {
    "agentreads.toml": 'agents = ["claude", "codex"]\n',
    "CLAUDE.md": "@AGENTS.md\n\n@docs/gone.md\n",
    "AGENTS.md": f"# Shop\n\nBe brief.\n\n## Orders\n\n{ORDERS}",
    ".claude/rules/sql.md": '---\npaths: ["db/**"]\n---\nName every column.\n',
    ".claude/rules/old.md": '---\npaths: ["gone/**"]\n---\nUse jQuery.\n',
    "db/query.sql": "select 1;\n",
    "api/routes.sql": "select 2;\n",
    "api/CLAUDE.md": "# API\n\nVersion every route.\n",
}


def test_a_row_of_the_tree_opens_its_place_and_the_tree_stays(window):
    window.open("api/CLAUDE.md")
    rows = window.rows(TREE)
    expect(window.pane(TREE)).to_contain_text("started in shop/api")
    rows.filter(has_text="@docs/gone.md").filter(has_text="missing").click()
    expect(window.position).to_contain_text("Ln 3,")
    expect(window.status).to_be_visible()
    expect(window.pane(TREE)).to_contain_text("started in shop/api")


def test_the_tree_shows_the_rules_of_a_source_file(window):
    window.open("AGENTS.md")
    rows = window.rows(TREE)
    expect(rows.filter(has_text="@AGENTS.md")).to_contain_text("36.4 KiB")
    rule = rows.filter(has_text="sql.md").first
    expect(rule.locator(".codicon-circle-slash")).to_be_visible()
    window.open("db/query.sql")
    expect(window.pane(TREE)).to_contain_text("After reading db/query.sql")
    expect(rule.locator(".codicon-file")).to_be_visible()


def test_both_views_see_a_source_file_from_the_root_as_why_does(window):
    for view in (COST, TREE):
        window.open("api/CLAUDE.md")
        rows = window.rows(view)
        expect(window.pane(view)).to_contain_text("started in shop/api")
        window.open("api/routes.sql")
        expect(window.pane(view).locator(".pane-header .description")).to_have_text("started in shop")
    expect(rows.filter(has_text="api/CLAUDE.md")).to_contain_text("on entering api/")
    expect(rows.filter(has_text="old.md")).to_contain_text("never loads")


def test_the_tree_stays_and_is_kept_fresh_while_the_users_settings_are_open(window):
    window.open("api/CLAUDE.md")
    window.rows(TREE)
    expect(window.pane(TREE)).to_contain_text("started in shop/api")
    window.open(window.workspace.parent / "data/User/settings.json")
    window.write({"api/CLAUDE.local.md": "Mine.\n"})
    expect(window.rows(TREE).filter(has_text="CLAUDE.local.md")).to_be_visible()
    expect(window.pane(TREE)).to_contain_text("started in shop/api")


def test_why_gives_the_reason_and_follows_edits(window):
    window.open(".claude/rules/old.md", 2, 14)
    window.run("agentreads: Why Does This File Load")
    why = window.page.locator('.editor-instance .monaco-editor[data-uri^="agentreads-why:"]')
    expect(why).to_contain_text(shown("Claude Code: never"))
    expect(why).to_contain_text("gone/**")
    window.press("Control+Backspace")
    window.type("api")
    expect(why).to_contain_text("api/**")
    expect(why).not_to_contain_text(shown("Claude Code: never"))


def test_the_menu_leads_to_the_costs_and_a_section_to_its_refactors(window):
    window.open("AGENTS.md")
    window.rows(TREE)
    window.open_menu()
    window.choose("Show where the tokens go")
    expect(window.pane(COST).locator(".pane-header")).to_have_attribute("aria-expanded", "true")
    rows = window.rows(COST)
    expect(rows.first).to_contain_text("Claude Code")
    expect(rows.nth(2)).to_contain_text(re.compile(r"9,303 · Orders\s*99% so far · AGENTS.md:5"))
    bar = rows.nth(2).locator(".custom-view-tree-node-item-icon")
    expect(bar).to_have_css("background-image", re.compile("data:image/svg"))
    window.run("View: Close All Editor Groups")
    rows.nth(2).click()
    expect(window.position).to_contain_text("Ln 5, Col 1")
    expect(window.actions().filter(has_text='Extract "Orders"')).to_be_visible()
    window.press("Escape")


def test_the_lens_of_a_cut_opens_that_agents_preview_at_the_cut(window):
    window.open("AGENTS.md")
    lens = window.editor.locator(".codelens-decoration > a").filter(has_text=re.compile("Codex.*cut"))
    until_visible(lens.click, window.preview)
    expect(window.page.locator(".tab", has_text="What Codex reads")).to_be_visible()
    expect(window.preview.get_by_text(re.compile(r"Order\s1050"))).to_be_in_viewport()


@pytest.mark.parametrize("is_alone", [False, True], ids=["beside its source", "alone"])
def test_f12_in_the_preview_opens_the_source_beside_it(window, is_alone):
    window.open("CLAUDE.md")
    window.run("agentreads: Show What the Agent Reads")
    line = window.preview.get_by_text(shown("Be brief."))
    line.click()
    if is_alone:
        window.run("View: Close Editors in Other Groups")
        expect(window.page.locator(".tab")).to_have_count(1)
        line.click()
    window.press("F12")
    expect(window.active_tab).to_contain_text("AGENTS.md")
    expect(window.position).to_contain_text("Ln 3,")
    expect(line).to_be_visible()
