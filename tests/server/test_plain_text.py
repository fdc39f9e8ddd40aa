"""Hovers and completion, for a client that takes only plain text."""

import pytest

from agentreads.features.markup import by_agent, code, escaped, fenced, plain
from tests.support.trees import skill, write

PLAIN = {"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}


def test_a_hover_has_no_markup_and_the_imported_text_keeps_its_own(repo, editor):
    imported = "**Bold** | `code`\n```sh\nls \\*\n```"
    write(repo, {"AGENTS.md": "Top\n@a_b.md\n", "a_b.md": imported})
    client = editor(repo, capabilities=PLAIN, options={"agents": ["radian", "codex"]})

    contents = client.request("textDocument/hover", client.at(repo / "AGENTS.md", "@a_b"))["contents"]

    answers, text = contents["value"].split("\n\n")
    radian, codex = answers.splitlines()
    assert (contents["kind"], text, codex) == ("plaintext", imported, "Codex: leaves it literal: no imports")
    assert radian.startswith("Radian: imports 33 B")
    assert client.hover(repo / "AGENTS.md", "Top").startswith("AGENTS.md · 12 B")


def test_the_documentation_of_a_completion_has_no_markup(repo, editor):
    path = write(repo, {".claude/skills/a/SKILL.md": skill("a", more="allow\n")}) / ".claude/skills/a/SKILL.md"
    client = editor(repo, options={"agents": ["claude", "codex"]})

    items = client.request("textDocument/completion", client.at(path, "allow", 5))["items"]

    texts = {item["label"]: item.get("documentation", "") for item in items}
    assert "\nCodex: Ignored." in texts["allowed-tools"]
    assert [label for label, text in texts.items() if any(mark in text for mark in ("**:", ":--"))] == []


@pytest.mark.parametrize("text", ["**a**", "*a*", "a\\_b\\", "`a` ``b``", "[a](http://b) <c> www.d.e", "src/**/*.py"])
def test_users_text_comes_back_as_it_was(text):
    assert plain(escaped(text)) == plain(code(text)) == plain(fenced(text)) == text
    assert plain(by_agent("Heading", [("A", code(text)), ("B", escaped(f"| {text} |"))])) == f"A: {text}\nB: | {text} |"
