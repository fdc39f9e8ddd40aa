"""Completion. In a fixture, ‸ is the cursor."""

import pytest

from tests.support.trees import Link, skill, write

SKILL = ".claude/skills/pdf-tools/SKILL.md"


def test_paths_come_with_their_expanded_size_and_folders_lead_on(author):
    files = {"docs/build.md": "Build.\n@more.md", "docs/more.md": "m" * 2041, "notes.md": "N.\n", "app.json": "{}"}
    writer = author({"AGENTS.md": "", **files}, "radian")

    assert writer.labels("See @‸") == ["notes.md", "docs/", "app.json"]
    assert writer.accept("See @d‸", "docs/") == "See @docs/"
    assert writer.offers("See @docs/‸")["build.md"].detail == "2 KiB, about 512 tokens"
    assert writer.accept("😀é @docs/b‸uilt.md, then\r\n", "build.md") == "😀é @docs/build.md, then\r\n"


def test_only_what_would_load_is_offered(author, tmp_path):
    write(tmp_path, {"outside/private.md": "Private.\n"})
    files = {
        **{"fine.md": "Fine.\n", "back.md": "@via.md\n", "via.md": "@AGENTS.md\n", "two words.md": "W.\n"},
        **{"link.md": Link("fine.md"), "out": Link("../outside"), "broken.md": Link("none"), "logo.svg": "<svg/>"},
        **{"data.txt": b"\xff\x00", ".env": "A=b\n", ".gitignore": "", "node_modules/a/b.md": "", "a#b.md": "H.\n"},
        **{".git/info/exclude": "dist/\n*.log\n.gitignore\n", "dist/a.md": "", "run.log": "L\n"},
    }
    writer = author({"AGENTS.md": "", **files})

    assert writer.labels("@‸") == ["fine.md"]
    for leaving in ("@../‸", "@../outside/‸", "@out/‸", f"@{tmp_path}/outside/‸", "@~/‸"):
        assert writer.labels(leaving) == []


def test_what_is_offered_depends_on_who_reads_the_file(author):
    files = {"fine.md": "Fine.\n", "link.md": Link("fine.md"), "logo.svg": "<svg/>"}

    assert author({"GEMINI.md": "", **files}).labels("@‸") == ["fine.md", "link.md", "logo.svg"]
    assert author({"AGENTS.md": ""}, "codex").labels("@‸") == []


@pytest.mark.parametrize("name", ["_notes.md", "2024.md", "été.md"])
def test_a_path_is_spelled_so_that_every_agent_sees_it(author, name):
    writer = author({"GEMINI.md": "", name: "Text.\n"})

    assert writer.accept("@‸\n", name) == f"@./{name}\n"
    assert writer.findings() == []


def test_an_imported_file_completes_from_its_own_folder_and_not_in_a_circle(author):
    files = {"AGENTS.md": "@docs/a.md\n", "top.md": "Top.\n", "docs/b.md": "B.\n", "docs/c.md": "C.\n"}
    writer = author({"docs/a.md": "", **files})

    assert writer.labels("@b.md\n@‸") == ["c.md", "../", "b.md"]
    assert writer.offers("@b.md\n@‸")["b.md"].detail.endswith("already imported")
    assert writer.labels("@../‸") == ["top.md", "docs/"]


def test_nothing_is_offered_where_no_import_would_be_seen(author):
    chain = {"AGENTS.md": "@1.md", "1.md": "@2.md", "2.md": "@3.md", "3.md": "@4.md", "a.md": "A.\n"}
    assert author({"4.md": "", **chain}).labels("@‸") == []
    assert author({"README.md": ""}).labels("@‸") == []
    writer = author({"AGENTS.md": ""})
    for marked in ("me@‸", "(@‸", "`see @‸`", "```\n@‸\n```\n", "docs/‸", "[a](‸"):
        assert writer.labels(marked) == []


def test_a_huge_folder_is_narrowed_by_what_is_typed(author):
    writer = author({"AGENTS.md": ""} | {f"docs/n{number:03}.md": "N.\n" for number in range(400)})

    assert len(writer.labels("@docs/‸")) == 300
    assert writer.complete("@docs/‸").is_partial
    assert writer.labels("@docs/n399‸") == ["n399.md"]


def test_keys_that_are_not_there_yet_come_with_what_each_agent_does(author):
    writer = author({SKILL: ""})

    offers = writer.offers("---\nname: a\n‸\n---\n")

    assert next(iter(offers)) == "description"
    assert "name" not in offers
    assert offers["allowed-tools"].detail == "Claude Code"
    assert "| Ignored. |" in offers["allowed-tools"].documentation
    assert writer.accept("---\r\nname: a\r\nlic‸", "license") == "---\r\nname: a\r\nlicense: "
    assert writer.accept("---\nna‸m: a\n---\n", "name") == "---\nname: a\n---\n"
    for marked in ("---\nname: a\n---\n‸", "---\nmetadata:\n  ‸\n---\n", "---\nname: a\n‸---\n"):
        assert writer.labels(marked) == []


def test_values(author):
    writer = author({SKILL: ""})

    assert writer.labels("---\nname: ‸\n---\n") == ["pdf-tools"]
    assert writer.offers("---\ncontext: ‸\n---\n")["fork"].documentation.startswith("In a subagent")
    assert (
        writer.accept("---\ndisable-model-invocation:‸\n---\n", "true") == "---\ndisable-model-invocation: true\n---\n"
    )
    assert writer.labels("---\ndescription: Use‸\n---\n") == []


def test_an_empty_skill_gets_a_skeleton_that_loads(author):
    writer = author({SKILL: ""})

    text = writer.accept("sk‸", "skill")

    assert text.startswith("---\nname: pdf-tools\ndescription: What it does")
    assert "$" not in text
    assert writer.loud_codes() == []
    assert writer.labels("Some text‸") == []


def test_links_in_a_skill_complete_to_its_files(author, tmp_path):
    write(tmp_path, {"outside/private.md": "Private.\n"})
    own = {"references/my forms.md": "f" * 2048, "run.py": "", "out": Link(str(tmp_path / "outside"))}
    writer = author({SKILL: ""} | {SKILL.replace("SKILL.md", name): content for name, content in own.items()})

    def marked(body):
        return skill("pdf-tools", body=body)

    assert writer.labels(marked("[a](‸)")) == ["run.py", "references/my forms.md", "references/"]
    assert writer.offers(marked("[a](references/‸)"))["my forms.md"].detail == "2 KiB"
    assert writer.accept(marked("[a](ref‸x#top)"), "references/my forms.md").endswith("(references/my%20forms.md#top)")
    assert writer.accept(marked("[a](<./‸>)"), "references/my forms.md").endswith("(<./references/my forms.md>)")
    assert writer.accept(marked("[a]: ‸"), "run.py").endswith("[a]: run.py")
    for body in ("[a](https://‸)", "[a](../../../../‸)", "[a](out/‸)", "```\n[a](‸\n```", "f(‸)"):
        assert writer.labels(marked(body)) == []
