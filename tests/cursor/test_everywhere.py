"""Cursor's files in the commands and in the editor."""

import pytest

from agentreads.agents.cursor.frontmatter import read_header
from tests.support.client import uri
from tests.support.command import agentreads
from tests.support.git import committed
from tests.support.trees import Link, write

SCOPED, ALWAYS = ".cursor/rules/web.mdc", ".cursor/rules/all.mdc"
FILES = {
    SCOPED: "---\nglobs: web/*.{ts,tsx}\n---\nUse hooks.\n",
    ALWAYS: "---\nalwaysApply: true\n---\nRead [the guide](../../guide.md).\n",
    ".cursor/rules/db.mdc": "---\ndescription: For queries\n---\nUse joins.\n",
    "guide.md": "Guide.\n",
    "web/a.ts": "",
}


def test_show_fix_and_diff(tmp_path):
    root = committed(tmp_path, FILES)
    assert "Cursor's loader was read, not run" in agentreads("show", cwd=root).stdout
    assert "Write globs as a bare list" in agentreads("check", "--fix", cwd=root).stdout
    assert "it loads for web/*.ts, web/*.tsx" in agentreads("diff", "HEAD", cwd=root).stdout


def test_a_fix_does_not_cost_another_agent_its_scope(repo):
    text = '---\nglobs: ["**/*.ts"]\npaths: ["web/**"]\n---\nUse hooks.\n'
    write(repo, {**FILES, ".claude/rules/web.md": text, SCOPED: Link("../../.claude/rules/web.md")})
    agentreads("check", "--fix", cwd=repo)
    assert "on demand" in agentreads("show", "--agent", "claude", cwd=repo).stdout


def test_the_editor(repo, editor):
    client = editor(write(repo, FILES), capabilities={"experimental": {"agentreadsViews": True}})
    path = repo / ALWAYS
    client.open(path)
    here = {"uri": uri(path)}
    assert "**Cursor**: | loads it" in client.hover(path, "---")
    assert client.request("agentreads/status", here)["agent"] == "cursor"
    preview = client.request("agentreads/preview", here)["text"]
    assert preview == "Read [the guide](../../guide.md).\n\n- .cursor/rules/db.mdc: For queries\n"
    assert SCOPED in str(client.request("agentreads/tree", {}))
    moved = {"oldUri": uri(repo / "guide.md"), "newUri": uri(repo / "web/guide.md")}
    client.apply(client.request("workspace/willRenameFiles", {"files": [moved]}))
    assert "(../../web/guide.md)" in client.text(path)


@pytest.mark.parametrize(
    ("fields", "needle"),
    [
        ("alwaysApply: false", "---"),
        ("globs: [web/**]", "globs"),
        ("description: a --- b\nglobs: web/**", "--- b"),
        ("alwaysApply: true\nglobs:\n  - web/**", "globs"),
    ],
)
def test_ignoring_a_finding_leaves_the_rule_as_it_was_read(repo, editor, fields, needle):
    def reading(text):
        header = read_header(text)
        return header.trigger, header.description, [glob.text for glob in header.globs]

    text, path = f"---\n{fields}\n---\nBody\n", repo / SCOPED
    client = editor(write(repo, {**FILES, SCOPED: text}))
    client.open(path)
    client.wait(lambda: client.diagnostics(path))
    client.apply(next(action for action in client.actions(path, needle) if "Ignore" in action["title"])["edit"])
    client.wait(lambda: client.diagnostics(path) == [])
    assert reading(client.text(path)) == reading(text)
