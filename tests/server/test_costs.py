"""Inlay hints and the code lens through the real server."""

from tests.support.client import uri
from tests.support.trees import skill, write

REFRESHING = {"workspace": {"inlayHint": {"refreshSupport": True}, "codeLens": {"refreshSupport": True}}}


def hints(client, path, first_line=0):
    """Each label, after the text that comes before it on its line."""
    where = {"start": {"line": first_line, "character": 0}, "end": {"line": 99, "character": 0}}
    found = client.request("textDocument/inlayHint", {"textDocument": {"uri": uri(path)}, "range": where})
    lines = [{"start": {**hint["position"], "character": 0}, "end": hint["position"]} for hint in found]
    return [(client.covered(path, line), hint["label"]) for line, hint in zip(lines, found, strict=True)]


def lens(client, path):
    (found,) = client.request("textDocument/codeLens", {"textDocument": {"uri": uri(path)}})
    return found["command"]


def test_each_import_that_loads_shows_its_expanded_size(repo, editor):
    files = {
        "CLAUDE.md": "😀 @a.md now\r\n@gone.md\r\nSee @c.md.\r\n",
        "a.md": "@b.md",
        "b.md": "b" * 2048,
        "c.md": "C",
    }
    client = editor(write(repo, files))

    assert hints(client, repo / "CLAUDE.md") == [("😀 @a.md", "2 KiB"), ("See @c.md.", "1 B")]
    assert hints(client, repo / "CLAUDE.md", first_line=1) == [("See @c.md.", "1 B")]


def test_the_lens_shows_the_limit_that_is_closest_to_full(repo, editor):
    files = {"AGENTS.md": "a" * 8192, "web/AGENTS.md": "w" * 32768, "GEMINI.md": "g" * 400, "s/SKILL.md": skill("s")}
    client = editor(write(repo, files), options={"agents": ["radian", "codex", "gemini"]})

    assert lens(client, repo / "AGENTS.md") == {
        "title": "Codex: 8/32 KiB (25%) · this file is about 2,048 tokens",
        "command": "",
    }
    assert lens(client, repo / "web/AGENTS.md")["title"].startswith("Codex: 40/32 KiB (125%), cut ·")
    assert lens(client, repo / "GEMINI.md")["title"] == "Gemini CLI: 400 B · this file is about 100 tokens"
    assert lens(client, repo / "s/SKILL.md")["title"].startswith("Radian: 7 B/64 KiB")


def test_the_lens_adds_an_agent_that_is_not_in_use_only_if_its_limit_is_near(repo, editor):
    client = editor(write(repo, {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "a" * 40960}))

    title = "Claude Code: 40 KiB · this file is about 10,240 tokens · Codex: 40/32 KiB (125%), cut"
    assert lens(client, repo / "AGENTS.md")["title"] == title
    client.open(repo / "AGENTS.md", "a" * 1024)
    assert lens(client, repo / "AGENTS.md")["title"] == "Claude Code: 1 KiB · this file is about 256 tokens"


def test_the_lens_opens_the_preview(repo, editor):
    client = editor(
        write(repo, {"AGENTS.md": "Words.\n"}), capabilities={"window": {"showDocument": {"support": True}}}
    )

    assert lens(client, repo / "AGENTS.md")["command"] in client.capabilities["executeCommandProvider"]["commands"]


def test_a_client_that_can_refresh_is_asked_to_when_an_imported_file_changes(repo, editor):
    write(repo, {"AGENTS.md": "@a.md\n", "a.md": "A", "other/AGENTS.md": "@gone.md\n"})
    able, plain = editor(repo, capabilities=REFRESHING), editor(repo)
    for client in (able, plain):
        client.open(repo / "a.md")
        client.wait_for_codes(repo / "other/AGENTS.md", "import-missing")
    able.wait(lambda: able.heard("workspace/codeLens/refresh"))
    before = len(able.heard("workspace/inlayHint/refresh"))

    able.edit(repo / "a.md", "Longer")

    able.wait(lambda: len(able.heard("workspace/inlayHint/refresh")) > before)
    assert hints(able, repo / "AGENTS.md") == [("@a.md", "6 B")]
    assert hints(plain, repo / "AGENTS.md") == [("@a.md", "1 B")]
    assert not any(message["method"].endswith("refresh") for message in plain.received)
