"""Inlay hints, the code lens and `agentreads/cost` through the real server."""

import pytest

from tests.support.client import ResponseError, uri
from tests.support.trees import skill, write

HAS_VIEWS = {"experimental": {"agentreadsViews": True}}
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


def test_the_lens_warns_past_the_projects_token_budget(repo, editor):
    files = {"agentreads.toml": "token-budget = 5000\n", "AGENTS.md": "a" * 29_200}
    client = editor(write(repo, files), options={"agents": ["cast"]})

    assert lens(client, repo / "AGENTS.md")["title"].startswith("cast: 7,300/5,000 tokens (146%), over budget ·")
    client.open(repo / "AGENTS.md", "a" * 4000)
    assert lens(client, repo / "AGENTS.md")["title"].startswith("cast: 1,000/5,000 tokens (20%) ·")


def test_the_lens_that_tells_of_a_cut_opens_that_agents_preview_there(repo, editor):
    files = {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": ("a" * 1023 + "\n") * 40}
    client = editor(write(repo, files), capabilities=HAS_VIEWS)

    command = lens(client, repo / "AGENTS.md")
    assert (command["command"], command["arguments"]) == ("agentreads.showPreview", [{"agent": "codex", "atCut": True}])
    preview = client.request("agentreads/preview", {"uri": uri(repo / "AGENTS.md"), "agent": "codex"})
    assert next(mark for mark in preview["marks"] if mark["kind"] == "cut")["target"]["line"] == 32
    assert lens(client, repo / "CLAUDE.md")["arguments"] == [{"agent": "claude", "atCut": False}]


def test_a_dropped_file_counts_all_the_text_before_it(repo, editor):
    files = {"AGENTS.md": "a" * (123 << 10), "api/AGENTS.md": "b" * (9 << 10)}
    client = editor(write(repo, files), options={"agents": ["codex"]})

    assert lens(client, repo / "api/AGENTS.md")["title"] == "Codex: 132/32 KiB (412%), dropped"
    assert client.request("agentreads/status", {"uri": uri(repo / "api/AGENTS.md")})["text"] == "Codex 132/32 KiB"


def cost(client, path=None):
    return client.request("agentreads/cost", {"uri": uri(path)} if path else {})


def test_the_ranking_has_groups_of_items_that_lead_to_their_sections(repo, editor):
    shared = "Run the whole suite before you push, and never skip a test.\n"
    files = {
        "agentreads.toml": "token-budget = 100\n",
        "CLAUDE.md": f"# S\n{shared}## Large\n" + "x" * 1990 + "\n",
        "api/CLAUDE.md": shared,
        "api/a.py": "",
    }
    found = cost(editor(write(repo, files)))
    first, *others = found["loads"]
    always, on_touch, twice = first["groups"]

    assert found["folder"] == {"uri": uri(repo), "name": repo.name}
    assert (first["title"], first["inUse"], first["budget"]) == ("Claude Code", True, 100)
    assert [load["inUse"] for load in others] == [False] * 4
    assert first["summary"] == f"~{first['tokens']} tokens, {first['tokens'] - 100} over the budget of 100"
    assert [group["kind"] for group in first["groups"]] == ["always", "on-touch", "twice"]
    assert sum(item["tokens"] for item in always["items"]) == first["tokens"]
    assert always["items"][0] == {
        "kind": "section",
        "label": "Large",
        "description": "500 · 83% · CLAUDE.md:3",
        "tooltip": "Large\nCLAUDE.md:3\n~500 tokens, 83% of every request (83% with those above)",
        "detail": "CLAUDE.md:3",
        "tokens": 500,
        "runningShare": 500 / first["tokens"],
        "target": {"uri": uri(repo / "CLAUDE.md"), "line": 2},
    }
    assert [group["items"][-1]["runningShare"] for group in first["groups"]] == [1, None, None]
    assert [(item["label"], item["description"]) for item in (*on_touch["items"], *twice["items"])] == [
        ("Costliest read", "+15 · api/a.py"),
        ("api/CLAUDE.md", "15"),
        ("api/CLAUDE.md:1", "15 · repeats CLAUDE.md:2, after a touch"),
    ]


def test_the_ranking_follows_the_files_folder_and_its_unsaved_text(repo, editor):
    client = editor(write(repo, {"AGENTS.md": "# Top\n", "api/AGENTS.md": "# Old\n"}), options={"agents": ["cast"]})

    def labels():
        return [item["label"] for item in cost(client, repo / "api/AGENTS.md")["loads"][0]["groups"][0]["items"]]

    assert labels() == ["Top", "Old"]
    client.open(repo / "api/AGENTS.md", "# New \x1b\nWith more text.\n")
    assert labels() == ["New \\x1b", "Top"]


def test_a_long_ranking_is_folded_and_still_adds_up(repo, editor):
    files = {"AGENTS.md": "".join(f"# Section {n:05}\n" for n in range(150))}
    (load,) = cost(editor(write(repo, files), options={"agents": ["cast"]}))["loads"]
    items = load["groups"][0]["items"]

    assert (len(items), items[-1]["label"]) == (101, "and 50 more")
    assert sum(item["tokens"] for item in items) == load["tokens"] == 600


def test_the_ranking_needs_a_folder_and_a_uri_that_is_a_string(editor):
    client = editor()
    client.may_log = True
    assert cost(client) is None
    with pytest.raises(ResponseError, match="`uri` must be a string"):
        client.request("agentreads/cost", {"uri": 1})


def test_a_large_section_that_the_ranking_opens_can_move_into_a_skill(repo, editor):
    path, creates = repo / "CLAUDE.md", {"documentChanges": True, "resourceOperations": ["create"]}
    write(repo, {"CLAUDE.md": "## Style\nBe brief.\n\n## Releases\n" + "Tag it, then publish it.\n" * 200})
    client = editor(repo, capabilities={"workspace": {"workspaceEdit": creates}})
    before = cost(client)["loads"][0]
    client.open(path)

    def moves(heading):
        return [action for action in client.actions(path, heading) if "into the skill" in action["title"]]

    assert moves("## Style") == []
    (move,) = moves("## " + before["groups"][0]["items"][0]["label"])
    client.apply(move["edit"])
    assert cost(client)["loads"][0]["tokens"] < before["tokens"] - 1100


def test_the_status_warns_past_the_projects_token_budget(repo, editor):
    files = {"agentreads.toml": "token-budget = 5000\n", "AGENTS.md": "a" * 29_200}
    client = editor(write(repo, files), options={"agents": ["cast"]})

    status = client.request("agentreads/status", {"uri": uri(repo / "AGENTS.md")})
    assert (status["text"], status["level"]) == ("cast 7,300/5,000 tokens", "over")


def test_other_requests_are_served_during_a_ranking_and_an_edit_meanwhile_counts(repo, editor):
    files = {"CLAUDE.md": "# Old\n", **{f"p{n}/CLAUDE.md": f"Part {n}\n" for n in range(300)}}
    client = editor(write(repo, files), options={"agents": ["claude"]})
    client.open(repo / "CLAUDE.md")

    client.send({"id": "ranking", "method": "agentreads/cost", "params": {}})
    client.type(repo / "CLAUDE.md", "# New\n")

    always, on_touch = client.response("ranking")["result"]["loads"][0]["groups"]
    assert "New" in [item["label"] for item in always["items"]]
    assert on_touch["items"][0]["kind"] == "read"


def test_from_the_root_a_source_file_leaves_the_ranking_there(repo, editor):
    client = editor(write(repo, {"CLAUDE.md": "# Top\n", "api/CLAUDE.md": "# API\n", "api/a.py": ""}))

    def ranked(name):
        found = client.request("agentreads/cost", {"uri": uri(repo / name), "fromRoot": True})
        return found["folder"]["uri"], found["loads"]

    assert ranked("api/a.py") == (uri(repo), cost(client)["loads"])
    assert ranked("api/CLAUDE.md")[0] == uri(repo / "api")
