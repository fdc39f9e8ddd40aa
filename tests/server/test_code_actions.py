"""Quick fixes and refactors over the protocol: an editor is offered only those that it can carry out."""

from tests.support.client import CAN_MOVE_FILES, GREYS_OUT, loud_codes
from tests.support.trees import write

RADIAN = {"agents": ["radian"]}


def titles(client, path, needle, only=None):
    return [each["title"] for each in client.actions(path, needle, only) if each["kind"].startswith("refactor")]


def test_a_quick_fix_names_its_diagnostic_and_a_comment_is_never_preferred(repo, editor):
    files = {"AGENTS.md": "# Top\r\n- 😀 @biuld.md\r\n", "build.md": "B"}
    client, path = editor(write(repo, files), options=RADIAN), repo / "AGENTS.md"
    shown = client.open(path)

    first, *_, last = client.actions(path, "@b", ["quickfix"])
    client.apply(first["edit"])

    assert (first["diagnostics"], first["isPreferred"]) == (shown, True)
    assert (last["title"], last["isPreferred"]) == ("Ignore import-missing here", False)
    assert client.text(path) == "# Top\r\n- 😀 @build.md\r\n"
    assert loud_codes(client.diagnostics(path)) == []


def test_a_truncated_file_has_a_quick_fix_that_creates_a_skill(repo, editor):
    write(repo, {"AGENTS.md": f"# Top\n## Big\n{'b' * 33_000}\n## End\nLast.\n"})
    client, path = editor(repo, capabilities=CAN_MOVE_FILES, options={"agents": ["codex"]}), repo / "AGENTS.md"
    client.open(path)

    action = client.actions(path, "# Top", ["quickfix"])[0]
    client.apply(action["edit"])

    assert action["diagnostics"][0]["code"] == "file-truncated"
    assert client.open(repo / ".agents/skills/big/SKILL.md") == []
    client.wait_for_codes(path)  # Its link leads nowhere until the server knows of the new file.


def test_extracting_is_offered_on_a_heading_or_on_request_and_creates_the_file(repo, editor):
    section = "## 😀 Build\r\nMake.\r\n"
    write(repo, {"AGENTS.md": f"\ufeff{section}## Next\r\n", "README.md": f"Intro.\n{section}"})
    client, path = editor(repo, capabilities=CAN_MOVE_FILES, options=RADIAN), repo / "AGENTS.md"
    client.open(path)

    assert titles(client, path, "Make") == titles(client, repo / "README.md", "Build") == []
    assert titles(client, path, "Make", ["refactor"]) == ['Extract "😀 Build" into build.md']
    (action,) = client.actions(path, "Build")
    client.apply(action["edit"])

    assert client.text(path) == "\r\n@build.md\r\n## Next\r\n"
    assert (repo / "build.md").read_bytes().decode() == section


def test_a_client_that_cannot_create_files_can_inline_but_not_extract(repo, editor):
    files = {"AGENTS.md": "Intro.\r\n## Build\r\n😀 Use @a.md here.\r\n", "a.md": "tabs\n"}
    client, path = editor(write(repo, files), options=RADIAN), repo / "AGENTS.md"
    client.open(path)

    assert titles(client, path, "## Build") == []
    (action,) = client.actions(path, "@a", ["refactor.inline"])
    client.apply(action["edit"])

    assert client.text(path) == "Intro.\r\n## Build\r\n😀 Use tabs here.\r\n"


def test_a_refactor_that_is_withheld_is_greyed_out_with_its_reason(repo, editor):
    write(repo, {"CLAUDE.md": "@mine.md\n", "mine.md": "M", ".gitignore": "mine.md\n"})
    rich, plain = (editor(repo, capabilities=each) for each in (GREYS_OUT, CAN_MOVE_FILES))

    (action,) = rich.actions(repo / "CLAUDE.md", "@", ["refactor.inline"])

    assert "edit" not in action
    assert action["disabled"]["reason"].endswith("would see its text here.")
    assert titles(plain, repo / "CLAUDE.md", "@") == []


def test_a_link_is_greyed_out_and_a_new_file_is_made(repo, editor):
    files = {"AGENTS.md": "Root.\n", "CLAUDE.md": "Root.\n", "api/CLAUDE.md": "Api rule.\n"}
    files["agentreads.toml"] = 'agents = ["claude", "codex"]\n'
    client, path = editor(write(repo, files), capabilities=GREYS_OUT), repo / "api/CLAUDE.md"
    client.open(path)
    client.wait_for_codes(path, "file-not-read")

    actions = client.actions(path, "Api", ["quickfix"])

    links = [action for action in actions if action["title"].startswith("Link")]
    assert [("edit" in action, "disabled" in action) for action in links] == [(False, True)]
    client.apply(actions[0]["edit"])
    assert [client.text(each) for each in (path, repo / "api/AGENTS.md")] == ["@AGENTS.md\n", "Api rule.\n"]
    client.wait_for_codes(path)


def test_a_fix_that_would_spoil_the_encoding_says_so(repo, editor):
    path, data = repo / "CLAUDE.md", b"caf\xe9 @gone.md\n"
    path.write_bytes(data)
    client = editor(repo, capabilities=GREYS_OUT)
    client.open(path, data.decode(errors="replace"))

    actions = client.actions(path, "@gone")

    assert actions
    assert all("CLAUDE.md is not UTF-8" in each["disabled"]["reason"] and "edit" not in each for each in actions)
