"""Where a path leads, and what points to a file."""

from pathlib import Path

from agentreads.features.navigation import reachable, references
from tests.support.trees import Link, skill, write

SKILL = ".agents/skills/pdf/SKILL.md"


def links(writer):
    """Each is also what "go to definition" follows."""
    return {each.extent.of(writer.text): Path(each.target) for each in reachable(writer.view)}


def mentions(writer, needle):
    found = references(writer.workspace, writer.view, writer.at(needle))
    return [(Path(path), span.of(writer.workspace.fs.text(path))) for path, span, _ in found]


def test_a_skills_bundled_files_are_links_also_in_backticks(repo, author):
    folder = write((repo / SKILL).parent, {"forms.md": "", "bin/go.py": ""})
    writer = author({SKILL: skill("pdf", body="[f](forms.md), `bin/go.py`, `bin/no.py`\n")})

    assert links(writer) == {"forms.md": folder / "forms.md", "bin/go.py": folder / "bin/go.py"}


def test_nothing_leads_out_of_the_boundary(author, tmp_path):
    write(tmp_path, {"private.md": "Private.\n"})
    writer = author({"AGENTS.md": "@../private.md @l.md [p](../private.md)\n", "l.md": Link("../private.md")})

    assert links(writer) == {}


def test_references_from_anywhere_in_the_file_and_from_a_token(repo, author):
    files = {"AGENTS.md": "@docs/a.md\n", "web/CLAUDE.md": "😀 @../docs/a.md\n", "README.md": "[a](docs/a.md)\n"}
    files |= {"docs/a.md": "Text\n@b.md\n", "docs/b.md": "B", SKILL: skill("pdf", body="[a](../../../docs/a.md)\n")}
    writer = author(files)
    expected = [
        (repo / SKILL, "../../../docs/a.md"),
        (repo / "AGENTS.md", "@docs/a.md"),
        (repo / "web/CLAUDE.md", "@../docs/a.md"),
    ]

    assert mentions(writer, "a.md") == expected
    assert mentions(writer.open("docs/a.md"), "Text") == expected
    assert mentions(writer, "@b") == [(repo / "docs/a.md", "@b.md")]


def test_references_find_a_name_behind_a_link_or_an_escape(author):
    files = {"a b.md": "Text", "GEMINI.md": "@alias.md\n", "alias.md": Link("a b.md"), "AGENTS.md": "[x](a%20b.md)\n"}
    writer = author({**files, "CLAUDE.md": "@a\\ b.md\n"})

    assert [text for _, text in mentions(writer, "Text")] == ["a%20b.md", "@a\\ b.md", "@alias.md"]
