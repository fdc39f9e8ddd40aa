"""Cursor's files in the editor."""

import pytest

from agentreads.agents.cursor.frontmatter import read_header

SCOPED, ALWAYS = ".cursor/rules/web.mdc", ".cursor/rules/all.mdc"
FILES = {
    SCOPED: "---\nglobs: web/*.{ts,tsx}\n---\nUse hooks.\n",
    ALWAYS: "---\nalwaysApply: true\n---\nRead [the guide](../../guide.md).\n",
    ".cursor/rules/db.mdc": "---\ndescription: For queries\n---\nUse joins.\n",
    "guide.md": "Guide.\n",
    "web/a.ts": "",
}


def test_the_editor(author):
    writer = author(FILES).open(ALWAYS)

    assert "**Cursor**: | loads it" in writer.hover("---")
    assert writer.focus.status().agent.name == "cursor"
    assert writer.preview().text == "Read [the guide](../../guide.md).\n\n- .cursor/rules/db.mdc: For queries\n"
    assert SCOPED in [node.label for node in writer.tree().children]
    assert "(../../web/guide.md)" in writer.apply(writer.plan(("guide.md", "web/guide.md")).edits)


@pytest.mark.parametrize(
    ("fields", "needle"),
    [
        ("alwaysApply: false", "---"),
        ("globs: [web/**]", "globs"),
        ("description: a --- b\nglobs: web/**", "--- b"),
        ("alwaysApply: true\nglobs:\n  - web/**", "globs"),
    ],
)
def test_ignoring_a_finding_leaves_the_rule_as_it_was_read(author, fields, needle):
    def reading(text):
        header = read_header(text)
        return header.trigger, header.description, [glob.text for glob in header.globs]

    text = f"---\n{fields}\n---\nBody\n"
    writer = author({**FILES, SCOPED: text})

    writer.run(next(fix for fix in writer.quick_fixes(needle) if "Ignore" in fix.title))

    assert writer.findings() == []
    assert reading(writer.text) == reading(text)
