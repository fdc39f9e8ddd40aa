"""Rules with a scope, in real VS Code."""

from playwright.sync_api import expect

from tests.editors.vscode import shown

RULE = ".github/instructions/api.instructions.md"
PROJECT = {
    RULE: '---\napplyTo: "src/api/**"\n---\nBe brief.\n',
    "src/server/api/users.ts": "",
    ".cursor/rules/ui.mdc": "---\nglobs: *.tsx\n---\nUse hooks.\n",
    "app.tsx": "",
}


def test_a_dead_apply_to_is_underlined_explained_and_fixed(window):
    warnings = window.page.locator(".squiggly-warning")
    window.open(RULE, 2, 14)
    expect(warnings).to_have_count(1)
    expect(hover := window.hover()).to_contain_text(shown("matches no file"))
    expect(hover).to_contain_text(shown("never loads this rule"))
    window.quick_fix("src/server/api")
    expect(warnings).to_have_count(0)
    assert window.saved(RULE, PROJECT[RULE]) == PROJECT[RULE].replace("src/api", "src/server/api")
    window.open(RULE, 2, 14)
    expect(hover := window.hover()).to_contain_text(shown("matches 1 file"))
    expect(hover).to_contain_text("src/server/api/users.ts")


def test_a_cursor_rule_has_a_lens_and_a_hover(window):
    window.open(".cursor/rules/ui.mdc", 2, 10)
    expect(window.page.locator(".codelens-decoration")).to_contain_text(shown("Cursor: loads when a matching file"))
    expect(hover := window.hover()).to_contain_text(shown("matches 1 file"))
    expect(hover).to_contain_text("app.tsx")
