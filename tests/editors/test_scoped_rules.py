"""Rules with a scope, in real VS Code."""

from playwright.sync_api import expect

from tests.editors.test_vscode import shown
from tests.editors.vscode import opened
from tests.support.trees import write

RULE = ".github/instructions/api.instructions.md"


def test_a_dead_apply_to_is_underlined_explained_and_fixed(installation, workspace):
    write(workspace, {RULE: '---\napplyTo: "src/api/**"\n---\nBe brief.\n', "src/server/api/users.ts": ""})
    with opened(installation, workspace) as window:
        warnings = window.page.locator(".squiggly-warning")
        window.open(RULE, 2, 14)
        expect(warnings).to_have_count(1)
        expect(window.hover(shown("matches no file"))).to_contain_text(shown("never loads this rule"))
        window.quick_fix("src/server/api")
        expect(warnings).to_have_count(0)
        window.save_until(RULE, r'---\napplyTo: "src/server/api/\*\*"\n.*')
        window.open(RULE, 2, 14)
        expect(window.hover(shown("matches 1 file"))).to_contain_text("src/server/api/users.ts")


def test_the_extension_starts_on_a_cursor_rule(installation, workspace):
    write(workspace, {".cursor/rules/ui.mdc": "---\nglobs: *.tsx\n---\nUse hooks.\n", "app.tsx": ""})
    with opened(installation, workspace) as window:
        window.open(".cursor/rules/ui.mdc", 2, 10)
        expect(window.page.locator(".codelens-decoration")).to_contain_text(shown("Cursor: loads when a matching file"))
        expect(window.hover(shown("matches 1 file"))).to_contain_text("app.tsx")
