"""Takes pictures of the views in real VS Code, in both themes: `python -m tests.editors.screenshots FOLDER`."""

import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.editors import vscode
from tests.support.trees import skill, write

THEMES = {"": "Default Dark Modern", "-light": "Default Light Modern"}
THINGS = ("order", "cart", "invoice", "refund", "coupon", "product", "review", "shipment", "customer", "payment")


def reference(line, count):
    return "".join(line.format(n=n // len(THINGS) + 1, thing=THINGS[n % len(THINGS)]) + "\n" for n in range(count))


FILES = {
    ".git/": "",
    "agentreads.toml": 'agents = ["claude", "codex"]\n',
    "AGENTS.md": f"""\
# Shop

Ask before you change the schema.

@docs/build.md
@docs/style.md

## Error codes

{reference("- `{thing}_{n:02}`: the {thing} was refused.", 150)}
## Database

{reference("- `{thing}s_{n:02}` is a shard of `{thing}s`.", 230)}
## API reference

{reference("- `GET /v{n}/{thing}s` lists them.", 521)}
## Before you commit

Run `make test`.
Never push to `main`.
""",
    "CLAUDE.md": "@AGENTS.md\n",
    "docs/build.md": "## Build\n\n- `make dev` starts the shop.\n- `make test` must pass.\n",
    "docs/style.md": "## Style\n\nShort functions, plain names.\n",
    ".claude/rules/sql.md": f'---\npaths: ["db/**"]\n---\n{reference("- Index `{thing}s_{n:02}` by date.", 60)}',
    ".claude/rules/ui.md": '---\npaths: ["frontend/**"]\n---\nUse hooks.\n',
    ".claude/skills/deploy/SKILL.md": skill("deploy", "Deploy the shop to staging."),
    ".claude/skills/db/migrate/SKILL.md": skill("migrate", "Write a migration."),
    "db/query.sql": "select id, total\nfrom orders\nwhere paid;\n",
    "web/cart.tsx": "",
}
SETTINGS = {
    "breadcrumbs.enabled": False,
    "editor.hover.above": False,
    "editor.occurrencesHighlight": "off",
    "editor.lightbulb.enabled": "off",
    "editor.stickyScroll.enabled": False,
    "editor.fontFamily": "DejaVu Sans Mono",
    "editor.fontSize": 13,
    "workbench.activityBar.location": "hidden",
    "explorer.autoReveal": False,
}
WIDTH, HEIGHT, TITLE_BAR, NARROW = 920, 500, 35, 240


def take(window, save):
    page = window.page
    window.open("AGENTS.md", 5, 2)
    lens = page.locator(".codelens-decoration > a").first
    expect(lens).to_contain_text("cut")
    expect(page.locator(".squiggly-warning")).to_be_visible()
    window.press("Control+b")
    expect(window.hover()).to_contain_text("make dev")
    save("hover")

    window.press("Escape")
    vscode.until_visible(lens.click, window.preview)
    greyed = page.locator(".squiggly-inline-unnecessary")
    vscode.until_visible(window.lens("Cut at").click, greyed)
    save("preview")

    window.run("View: Close Editors in Other Groups")
    window.press("Control+b")
    for title in ("Outline", "Timeline"):
        window.pane(title).locator(".pane-header").click(button="right")
        page.get_by_role("menuitem", name=f"Hide '{title}'").click(delay=200)
    for width, suffix in ((WIDTH / 2, ""), (NARROW, "-narrow")):
        resize_side_bar(page, width)
        window.open("db/query.sql")
        rows = window.rows(vscode.TREE)
        expect(window.pane(vscode.TREE)).to_contain_text("db/query.sql")
        expect(rows.first).to_be_in_viewport()
        save(f"tree{suffix}")
        window.rows(vscode.COST).filter(has_text="API reference").first.click()
        expect(window.status).to_be_visible()
        save(f"cost{suffix}")
    window.open_menu()
    expect(window.choices.first).to_be_visible()
    save("menu")
    window.open(".claude/rules/ui.md")
    window.run("agentreads: Why Does This File Load")
    expect(page.locator('[data-uri^="agentreads-why:"]')).to_contain_text("never")
    save("why")


def resize_side_bar(page, width):
    edge = page.locator(".part.sidebar").bounding_box()
    page.mouse.move(edge["x"] + edge["width"], HEIGHT / 2)
    page.mouse.down()
    page.mouse.move(width, HEIGHT / 2)
    page.mouse.up()


def main(output):
    area = {"x": 0, "y": TITLE_BAR, "width": WIDTH, "height": HEIGHT - TITLE_BAR}
    screen = {"viewport": {"width": WIDTH, "height": HEIGHT}, "device_scale_factor": 1.5}
    with tempfile.TemporaryDirectory() as temporary, vscode.chromium() as browser:
        installation = vscode.install(browser, Path(temporary))
        for suffix, theme in THEMES.items():
            workspace = write(Path(temporary, f"me{suffix}/shop"), FILES)
            with vscode.opened(installation, workspace, SETTINGS | {"workbench.colorTheme": theme}, **screen) as window:

                def save(name, page=window.page, suffix=suffix):
                    page.mouse.move(WIDTH - 1, 1)
                    expect(page.locator(".part.editor")).not_to_contain_text(Path(temporary).name)
                    page.screenshot(path=os.path.join(output, f"{name}{suffix}.png"), clip=area, animations="disabled")

                take(window, save)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__))
