"""Copilot CLI in the editor."""

import pytest

OWN = ".github/copilot-instructions.md"
LISTED, BARE, DEAD = (f".github/instructions/{name}.instructions.md" for name in ("listed", "bare", "dead"))
FILES = {
    OWN: "Top\n@../docs/a.md\n",
    LISTED: '---\napplyTo: ["src/**"]\ndescription: Source\n---\nScoped @../../docs/a.md\n',
    BARE: "Always\n",
    DEAD: "---\napplyTo: /src/**\n---\nDead\n",
    "docs/a.md": "Inner\n",
    "src/a.ts": "",
}


@pytest.fixture
def writer(author):
    return author(FILES, "copilot")


def test_hovers_say_where_vs_code_differs(writer):
    assert "Copilot in VS Code leaves it literal" in writer.hover("@../docs")
    assert "whose `applyTo` is a list" in writer.open(LISTED).hover("---")
    assert "no imports in a rule" in writer.hover("@../../docs")
    assert "only lists a rule that has no `applyTo`" in writer.open(BARE).hover("Always")


def test_a_dead_glob_is_underlined_and_has_a_fix(writer):
    assert writer.open(DEAD).loud_codes() == ["rule-scope-ignored"]
    assert writer.quick_fixes("/src/**")[0].title.startswith("Write src/**")


def test_the_views(writer):
    text = writer.preview().text
    assert text.startswith("<custom_instruction>\nTop\n@../docs/a.md\n\n<imported_custom_instruction")
    assert f"| src/** | '{LISTED}' | Source |" in text
    assert LISTED in [node.label for node in writer.tree().children]
    assert writer.focus.status().text.startswith("Copilot CLI ")


def test_imports_complete_and_follow_a_move(writer):
    assert writer.labels("Top\n@../docs/‸a.md\n") == ["a.md"]
    assert writer.apply(writer.plan(("docs/a.md", "docs/b.md")).edits) == "Top\n@../docs/b.md\n"
