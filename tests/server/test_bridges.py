"""An editor is offered only the fixes that it can make."""

from tests.support.client import CAN_MOVE_FILES
from tests.support.trees import write

GREYS_OUT = {**CAN_MOVE_FILES, "textDocument": {"codeAction": {"disabledSupport": True}}}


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
