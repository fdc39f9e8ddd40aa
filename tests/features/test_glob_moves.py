"""Globs that name a folder which moves."""

import pytest

from tests.features.test_moves import move
from tests.support.trees import rule

__all__ = ["move"]

CLAUDE, COPILOT, CURSOR = ".claude/rules/a.md", ".github/instructions/a.instructions.md", ".cursor/rules/a.mdc"


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        (CLAUDE, "paths: docs/**"),
        (CLAUDE, 'paths:\r\n  - "/docs/**/*.md"\r\n  - "!docs/b.md"\r\n  - mydocs/**'),
        (CLAUDE, 'paths: ["{docs,site}/**", "**/docs/*.md", docs/a.md]'),
        (COPILOT, 'applyTo: "*.py,docs/**"'),
        (CURSOR, "globs: docs/**/*.md,docs/*.txt"),
        (".claude/skills/a/SKILL.md", "name: a\ndescription: A.\npaths: docs/**"),
    ],
)
@pytest.mark.parametrize("new", ["guide", "web/manual"])
def test_globs_follow_their_folder(move, name, fields, new):
    moved = fields.replace("docs", new).replace(f"my{new}", "mydocs")
    assert move({name: rule(fields)}, "docs", new) == ({name: rule(moved)}, "")


def test_a_nested_rule_names_folders_from_its_own(move):
    files = {f"web/{CLAUDE}": rule("paths: src/ui/**"), "web/src/ui/a.ts": "", "src/ui/b.ts": ""}
    assert move(files, "web/src", "web/lib") == ({f"web/{CLAUDE}": rule("paths: lib/ui/**")}, "")
    assert move(files, "src", "lib") == ({}, "")
    assert move(files, "web", "site") == ({}, "")


@pytest.mark.parametrize(
    ("glob", "old", "new"), [("docs/**", "docs", "guide"), ("web/{docs,ui}/**", "web/docs", "guide")]
)
def test_a_glob_that_no_rewrite_keeps_whole_is_named(move, glob, old, new):
    texts, message = move({CLAUDE: rule(f'paths: "{glob}"'), "web/docs/b.md": "B\n"}, old, new)
    assert texts == {}
    assert CLAUDE in message


def test_entries_of_instructions_follow(move):
    text = '{\n  // Ours.\n  "instructions": ["docs/*.md", "docs/a.md"]\n}\n'
    assert move({"opencode.jsonc": text}, "docs", "guide") == ({"opencode.jsonc": text.replace("docs", "guide")}, "")
