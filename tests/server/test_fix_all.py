"""Fix all over the protocol."""

from tests.support.client import uri
from tests.support.trees import write

FIX_ALL = ["source.fixAll"]
RADIAN = {"agents": ["radian"]}


def opened(repo, editor, files):
    client, path = editor(write(repo, files), options=RADIAN), repo / next(iter(files))
    client.open(path)
    return client, path


def test_safe_fixes_make_one_edit_and_guesses_are_left(repo, editor):
    text = "\ufeff😀 See @a.md.\r\nKept.\r\n@biuld.md\r\nAnd @b.md, too\r\n"
    files = {"AGENTS.md": text, "a.md": "Also @c.md.\n", "b.md": "B", "c.md": "C", "build.md": "B"}
    client, path = opened(repo, editor, files)

    (action,) = client.actions(path, "Kept", FIX_ALL)
    client.apply(action["edit"])

    assert action["kind"] == "source.fixAll.agentreads"
    assert list(action["edit"]["changes"]) == [uri(path)]
    assert client.text(path) == "😀 See @a.md .\r\nKept.\r\n@biuld.md\r\nAnd @b.md , too\r\n"
    assert client.actions(path, "Kept", FIX_ALL) == []


def test_a_move_of_the_cursor_does_not_compute_it(repo, editor):
    client, path = opened(repo, editor, {"AGENTS.md": "Text.\nSee @a.md.\n", "a.md": "A"})
    at = client.at(path, "Text")
    params = {"textDocument": at["textDocument"], "range": {"start": at["position"], "end": at["position"]}}

    def kinds(trigger):
        context = {"diagnostics": [], "triggerKind": trigger}
        return [action["kind"] for action in client.request("textDocument/codeAction", {**params, "context": context})]

    assert (kinds(1), kinds(2)) == (["source.fixAll.agentreads"], [])
