"""Definitions, links, references and symbols over the protocol. Each is asked at once, before any scan."""

from tests.support.client import path_of, uri
from tests.support.trees import Link, skill, write

SKILL = ".agents/skills/pdf/SKILL.md"
RICH = {
    "textDocument": {"definition": {"linkSupport": True}, "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}
}


def ask(client, method, path):
    return client.request(f"textDocument/{method}", {"textDocument": {"uri": uri(path)}})


def links(client, path):
    return {client.covered(path, link["range"]): path_of(link["target"]) for link in ask(client, "documentLink", path)}


def references(client, path, needle):
    params = {**client.at(path, needle), "context": {"includeDeclaration": True}}
    found = client.request("textDocument/references", params)
    return found and [(path_of(each["uri"]), client.covered(path_of(each["uri"]), each["range"])) for each in found]


def test_definition_leads_to_the_real_file(repo, editor):
    write(repo, {"GEMINI.md": "😀 Read @link.md now\n", "link.md": Link("docs/a.md"), "docs/a.md": "A"})
    path, plain, rich = repo / "GEMINI.md", editor(repo), editor(repo, capabilities=RICH)

    (link,) = rich.request("textDocument/definition", rich.at(path, "link"))

    assert path_of(plain.request("textDocument/definition", plain.at(path, "@"))["uri"]) == repo / "docs/a.md"
    assert rich.covered(path, link["originSelectionRange"]) == "@link.md"
    assert plain.request("textDocument/definition", plain.at(path, "now")) is None


def test_links_cover_imports_in_a_file_that_only_a_scan_finds(repo, editor):
    text = "@b.md, [c](c%20d.md#top), @gone.md, `@b.md`, @alice, [web](https://a.test/b.md)\n"
    client = editor(write(repo, {"web/AGENTS.md": "@../a.md\n", "a.md": text, "b.md": "B", "c d.md": "C"}))

    assert links(client, repo / "a.md") == {"@b.md": repo / "b.md", "c%20d.md": repo / "c d.md"}


def test_references_see_the_last_keystroke(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "@a.md\n", "a.md": "A", "b.md": "B"}))
    client.open(repo / "AGENTS.md")
    assert references(client, repo / "b.md", "B") is None

    client.type(repo / "AGENTS.md", "😀 @b.md\n")

    assert references(client, repo / "b.md", "B") == [(repo / "AGENTS.md", "@b.md")]


def test_document_symbols_nest_with_sizes_or_lie_flat(repo, editor):
    text = "---\npaths: a\n---\n# Top\n## **One** ##\n@a.md\n```\n# no\n```\n\nTwo\n---\n#\n"
    write(repo, {"AGENTS.md": text, "a.md": "a" * 2048})

    def shape(symbols):
        return [(each["name"], each.get("detail"), shape(each["children"])) for each in symbols]

    one = ("One", "32 B", [("@a.md", "2 KiB", [])])
    assert shape(ask(editor(repo, capabilities=RICH), "documentSymbol", repo / "AGENTS.md")) == [
        ("paths", None, []),
        ("Top", "47 B", [one, ("Two", "7 B", [])]),
        ("#", "1 B", []),
    ]
    flat = ask(editor(repo), "documentSymbol", repo / "AGENTS.md")
    assert [(each["name"], each.get("containerName")) for each in flat][2:4] == [("One", "Top"), ("@a.md", "One")]


def test_workspace_symbols_are_the_skills(repo, editor):
    client = editor(write(repo, {SKILL: skill("pdf-tools"), "plugin/deploy/SKILL.md": "No frontmatter.\n"}))

    def names(query):
        return [(each["name"], each["containerName"]) for each in client.request("workspace/symbol", {"query": query})]

    assert names("") == [("deploy", "plugin/deploy"), ("pdf-tools", ".agents/skills/pdf")]
    (found,) = client.request("workspace/symbol", {"query": "PDFto"})
    assert client.covered(repo / SKILL, found["location"]["range"]) == "pdf-tools"


def test_an_ordinary_file_gets_nothing(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "[r](README.md)\n", "README.md": "# Top\n@AGENTS.md\n"}))
    path = repo / "README.md"

    assert (
        ask(client, "documentSymbol", path) == ask(client, "documentLink", path) == ask(client, "codeLens", path) == []
    )
    assert client.request("textDocument/definition", client.at(path, "@")) is None
    assert references(client, path, "Top") is None
