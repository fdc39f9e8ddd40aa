"""Cursor's files in the commands."""

from tests.support.command import agentreads
from tests.support.git import committed
from tests.support.trees import Link, write

SCOPED = ".cursor/rules/web.mdc"
FILES = {
    SCOPED: "---\nglobs: web/*.{ts,tsx}\n---\nUse hooks.\n",
    ".cursor/rules/all.mdc": "---\nalwaysApply: true\n---\nRead [the guide](../../guide.md).\n",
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
