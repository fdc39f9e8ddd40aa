"""Takes pictures of the views in real VS Code, in both themes: `python -m tests.editors.screenshots FOLDER`."""

import os
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.editors import vscode
from tests.support.trees import skill, write

THEMES = {"": "Default Dark Modern", "-light": "Default Light Modern"}
FILES = {
    ".git/": "",
    "AGENTS.md": """\
# Shop

Before you write code, read @docs/style.md.

@docs/build.md
@docs/api.md

Ask before you change the schema.
""",
    "CLAUDE.md": "@AGENTS.md\n",
    "docs/build.md": "## Build\n\n- `make dev` starts the shop.\n- `make test` must pass.\n\n@release.md",
    "docs/release.md": "## Release\n\nTag `main`. CI does the rest.\n",
    "docs/style.md": "Short functions, plain names.\n",
    "docs/api.md": "## API\n\n" + "".join(f"- `GET /v1/orders/{n}` gives an order.\n" for n in range(1580)),
    ".agents/skills/deploy/SKILL.md": skill("deploy", "Deploy the shop to staging.", body="Deploy $ARGUMENTS.\n"),
    ".agents/skills/migrate/SKILL.md": "---\nname: migrate\n---\nWrite a migration.\n",
}
SETTINGS = {
    "agentreads.agents": ["radian", "claude"],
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
WIDTH, HEIGHT, TITLE_BAR = 920, 500, 35


def take(window, save):
    page = window.page
    window.open("AGENTS.md", 5, 2)
    expect(window.errors.first).to_be_visible()
    expect(window.status).to_be_visible()
    window.press("Control+b")
    window.hover("Release")
    save("hover")

    window.run("agentreads: Show What the Agent Reads")
    expect(window.lens("release.md")).to_be_visible()
    save("preview")

    window.run("View: Close Editors in Other Groups")
    window.press("Control+b")
    page.locator(".pane-header", has_text="shop").locator(".title").click()
    expect(window.tree().first).to_be_visible()
    edge = page.locator(".part.sidebar").bounding_box()
    page.mouse.move(edge["x"] + edge["width"], HEIGHT / 2)
    page.mouse.down()
    page.mouse.move(WIDTH / 2, HEIGHT / 2)
    page.mouse.up()
    window.status.hover()
    expect(page.locator(".workbench-hover")).to_contain_text("Choose agents")
    save("tree")


def main(output):
    area = {"x": 0, "y": TITLE_BAR, "width": WIDTH, "height": HEIGHT - TITLE_BAR}
    screen = {"viewport": {"width": WIDTH, "height": HEIGHT}, "device_scale_factor": 1.5}
    with tempfile.TemporaryDirectory() as temporary, vscode.chromium() as browser:
        installation = vscode.install(browser, Path(temporary))
        for suffix, theme in THEMES.items():
            workspace = write(Path(temporary, f"me{suffix}/shop"), FILES)
            with vscode.opened(installation, workspace, SETTINGS | {"workbench.colorTheme": theme}, **screen) as window:

                def save(name, page=window.page, suffix=suffix):
                    page.screenshot(path=os.path.join(output, f"{name}{suffix}.png"), clip=area, animations="disabled")

                take(window, save)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__))
