"""Completion through the real server. In a fixture, ‸ is the cursor."""

import pytest

from tests.support.client import loud_codes, uri
from tests.support.trees import Link, skill, write

SKILL = ".claude/skills/pdf-tools/SKILL.md"
RICH = {
    "textDocument": {"completion": {"completionItem": {"snippetSupport": True, "documentationFormat": ["markdown"]}}}
}


class Typing:
    def __init__(self, client, path):
        self.client, self.path = client, path

    def items(self, marked):
        text = marked.replace("‸", "")
        (self.client.edit if self.path in self.client.buffers else self.client.open)(self.path, text)
        position = self.client.position(self.path, marked.index("‸"))
        params = {"textDocument": {"uri": uri(self.path)}, "position": position}
        self.result = self.client.request("textDocument/completion", params)
        return {item["label"]: item for item in self.result["items"]} if self.result else {}

    def labels(self, marked):
        return list(self.items(marked))

    def accept(self, marked, label):
        self.client.apply({"changes": {uri(self.path): [self.items(marked)[label]["textEdit"]]}})
        return self.client.text(self.path)


@pytest.fixture
def typing(repo, editor):
    def start(name, files, **options):
        write(repo, {name: "", **files})
        return Typing(editor(repo, **options), repo / name)

    return start


def test_paths_come_with_their_expanded_size_and_folders_lead_on(typing):
    files = {"docs/build.md": "Build.\n@more.md", "docs/more.md": "m" * 2041, "notes.md": "N.\n", "app.json": "{}"}
    author = typing("AGENTS.md", files, options={"agents": ["radian"]})

    assert author.labels("See @‸") == ["notes.md", "docs/", "app.json"]
    assert author.accept("See @d‸", "docs/") == "See @docs/"
    assert author.items("See @docs/‸")["build.md"]["detail"] == "2 KiB, about 512 tokens"
    assert author.accept("😀é @docs/b‸uilt.md, then\r\n", "build.md") == "😀é @docs/build.md, then\r\n"


def test_only_what_would_load_is_offered(typing, tmp_path):
    write(tmp_path, {"outside/private.md": "Private.\n"})
    files = {
        **{"fine.md": "Fine.\n", "back.md": "@via.md\n", "via.md": "@AGENTS.md\n", "two words.md": "W.\n"},
        **{"link.md": Link("fine.md"), "out": Link("../outside"), "broken.md": Link("none"), "logo.svg": "<svg/>"},
        **{"data.txt": b"\xff\x00", ".env": "A=b\n", ".gitignore": "", "node_modules/a/b.md": "", "a#b.md": "H.\n"},
        **{".git/info/exclude": "dist/\n*.log\n.gitignore\n", "dist/a.md": "", "run.log": "L\n"},
    }
    author = typing("AGENTS.md", files)

    assert author.labels("@‸") == ["fine.md"]
    for leaving in ("@../‸", "@../outside/‸", "@out/‸", f"@{tmp_path}/outside/‸", "@~/‸"):
        assert author.labels(leaving) == []


def test_what_is_offered_depends_on_who_reads_the_file(typing):
    files = {"fine.md": "Fine.\n", "link.md": Link("fine.md"), "logo.svg": "<svg/>"}

    assert typing("GEMINI.md", files).labels("@‸") == ["fine.md", "link.md", "logo.svg"]
    assert typing("AGENTS.md", {}, options={"agents": ["codex"]}).labels("@‸") == []


@pytest.mark.parametrize("name", ["_notes.md", "2024.md", "été.md"])
def test_a_path_is_spelled_so_that_every_agent_sees_it(typing, name):
    author = typing("GEMINI.md", {name: "Text.\n"})

    assert author.accept("@‸\n", name) == f"@./{name}\n"
    assert author.client.diagnostics(author.path) == []


def test_an_imported_file_completes_from_its_own_folder_and_not_in_a_circle(typing):
    files = {"AGENTS.md": "@docs/a.md\n", "top.md": "Top.\n", "docs/b.md": "B.\n", "docs/c.md": "C.\n"}
    author = typing("docs/a.md", files)

    assert author.labels("@b.md\n@‸") == ["c.md", "../", "b.md"]
    assert author.items("@b.md\n@‸")["b.md"]["detail"].endswith("already imported")
    assert author.labels("@../‸") == ["top.md", "docs/"]


def test_nothing_is_offered_where_no_import_would_be_seen(typing):
    chain = {"AGENTS.md": "@1.md", "1.md": "@2.md", "2.md": "@3.md", "3.md": "@4.md", "a.md": "A.\n"}
    assert typing("4.md", chain).labels("@‸") == []
    assert typing("README.md", {}).labels("@‸") == []
    author = typing("AGENTS.md", {})
    for marked in ("me@‸", "(@‸", "`see @‸`", "```\n@‸\n```\n", "docs/‸", "[a](‸"):
        assert author.labels(marked) == []


def test_a_huge_folder_is_narrowed_by_what_is_typed(typing):
    author = typing("AGENTS.md", {f"docs/n{number:03}.md": "N.\n" for number in range(400)})

    assert len(author.labels("@docs/‸")) == 300
    assert author.result["isIncomplete"]
    assert author.labels("@docs/n399‸") == ["n399.md"]


def test_keys_that_are_not_there_yet_come_with_what_each_agent_does(typing):
    author = typing(SKILL, {}, capabilities=RICH)

    items = author.items("---\nname: a\n‸\n---\n")

    assert next(iter(items)) == "description"
    assert "name" not in items
    assert items["allowed-tools"]["detail"] == "Claude Code"
    assert "| Ignored. |" in items["allowed-tools"]["documentation"]["value"]
    assert author.accept("---\r\nname: a\r\nlic‸", "license") == "---\r\nname: a\r\nlicense: "
    assert author.accept("---\nna‸m: a\n---\n", "name") == "---\nname: a\n---\n"
    for marked in ("---\nname: a\n---\n‸", "---\nmetadata:\n  ‸\n---\n", "---\nname: a\n‸---\n"):
        assert author.labels(marked) == []


def test_values(typing):
    author = typing(SKILL, {})

    assert author.labels("---\nname: ‸\n---\n") == ["pdf-tools"]
    assert author.items("---\ncontext: ‸\n---\n")["fork"]["documentation"].startswith("In a subagent")
    assert (
        author.accept("---\ndisable-model-invocation:‸\n---\n", "true") == "---\ndisable-model-invocation: true\n---\n"
    )
    assert author.labels("---\ndescription: Use‸\n---\n") == []


def test_an_empty_skill_gets_a_skeleton_that_loads(typing):
    author = typing(SKILL, {})

    text = author.accept("sk‸", "skill")

    assert text.startswith("---\nname: pdf-tools\ndescription: What it does")
    assert "$" not in text
    assert loud_codes(author.client.diagnostics(author.path)) == []
    assert author.labels("Some text‸") == []


def test_the_skeleton_is_a_snippet_for_a_client_that_has_them(typing):
    item = typing(SKILL, {}, capabilities=RICH).items("‸\r\n")["skill"]

    assert item["insertTextFormat"] == 2
    assert "\r\ndescription: ${1:" in item["textEdit"]["newText"]


def test_links_in_a_skill_complete_to_its_files(typing, tmp_path):
    write(tmp_path, {"outside/private.md": "Private.\n"})
    own = {"references/my forms.md": "f" * 2048, "run.py": "", "out": Link(str(tmp_path / "outside"))}
    author = typing(SKILL, {SKILL.replace("SKILL.md", name): content for name, content in own.items()})

    def marked(body):
        return skill("pdf-tools", body=body)

    assert author.labels(marked("[a](‸)")) == ["run.py", "references/my forms.md", "references/"]
    assert author.items(marked("[a](references/‸)"))["my forms.md"]["detail"] == "2 KiB"
    assert author.accept(marked("[a](ref‸x#top)"), "references/my forms.md").endswith("(references/my%20forms.md#top)")
    assert author.accept(marked("[a](<./‸>)"), "references/my forms.md").endswith("(<./references/my forms.md>)")
    assert author.accept(marked("[a]: ‸"), "run.py").endswith("[a]: run.py")
    for body in ("[a](https://‸)", "[a](../../../../‸)", "[a](out/‸)", "```\n[a](‸\n```", "f(‸)"):
        assert author.labels(marked(body)) == []
