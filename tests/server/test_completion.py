"""Completion over the protocol. What is offered is tested in `tests/features/`."""

from tests.support.client import uri
from tests.support.trees import write

SKILL = ".claude/skills/pdf-tools/SKILL.md"
RICH = {
    "textDocument": {"completion": {"completionItem": {"snippetSupport": True, "documentationFormat": ["markdown"]}}}
}


def complete(client, path, before, after=""):
    """With the cursor between the two texts."""
    (client.edit if path in client.buffers else client.open)(path, before + after)
    params = {"textDocument": {"uri": uri(path)}, "position": client.position(path, len(before))}
    return client.request("textDocument/completion", params)


def item(result, label):
    return next(each for each in result["items"] if each["label"] == label)


def test_items_keep_their_order_and_replace_the_word_at_the_cursor(repo, editor):
    many = {f"many/n{number:03}.md": "N.\n" for number in range(301)}
    write(repo, {"AGENTS.md": "", "README.md": "", "docs/build.md": "b" * 2048, "app.json": "{}", **many})
    client, path = editor(repo, options={"agents": ["radian"]}), repo / "AGENTS.md"

    build = item(complete(client, path, "😀é @docs/b", "uilt.md, then\r\n"), "build.md")
    client.apply({"changes": {uri(path): [build["textEdit"]]}})

    assert client.text(path) == "😀é @docs/build.md, then\r\n"
    assert build["detail"].startswith("2 KiB")
    ranked = sorted(complete(client, path, "@")["items"], key=lambda each: each["sortText"])
    assert [each["label"] for each in ranked] == ["README.md", "docs/", "many/", "app.json"]
    assert [complete(client, path, typed)["isIncomplete"] for typed in ("@many/", "@docs/")] == [True, False]
    assert complete(client, repo / "README.md", "@") is None


def test_snippets_and_markdown_go_only_to_a_client_that_has_them(repo, editor):
    plain, rich, path = editor(write(repo, {SKILL: ""})), editor(repo, capabilities=RICH), repo / SKILL

    text, snippet = (item(complete(client, path, "", "\r\n"), "skill") for client in (plain, rich))
    bare, marked = (item(complete(client, path, "---\ncontext: ", "\n---\n"), "fork") for client in (plain, rich))

    assert snippet["insertTextFormat"] == 2
    assert "\r\ndescription: ${1:" in snippet["textEdit"]["newText"]
    assert "$" not in text["textEdit"]["newText"]
    assert bare["documentation"].startswith("In a subagent")
    assert marked["documentation"] == {"kind": "markdown", "value": bare["documentation"]}
