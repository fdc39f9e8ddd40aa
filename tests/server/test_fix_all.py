"""Fix all, and suppressing a finding, through the real server."""

import pytest

from tests.support.client import loud_codes, uri
from tests.support.trees import skill, write

FIX_ALL = ["source.fixAll"]
SKILL = ".agents/skills/a/SKILL.md"
RADIAN = {"agents": ["radian"]}


def opened(repo, editor, files, options=RADIAN):
    client, path = editor(write(repo, files), options=options), repo / next(iter(files))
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


def test_a_fix_that_another_brings_to_light_is_applied_too(repo, editor):
    text = "\n" + skill("a", more="disable_model_invocation: yes\n", body="Kept.\n")
    client, path = opened(repo, editor, {SKILL: text})

    first, again = (client.actions(path, "Kept", FIX_ALL) for _ in range(2))
    client.apply(first[0]["edit"])

    assert first == again
    assert client.text(path) == skill("a", more="disable-model-invocation: true\n", body="Kept.\n")
    assert loud_codes(client.diagnostics(path)) == []


def test_a_move_of_the_cursor_does_not_compute_it(repo, editor):
    client, path = opened(repo, editor, {"AGENTS.md": "Text.\nSee @a.md.\n", "a.md": "A"})
    at = client.at(path, "Text")
    params = {"textDocument": at["textDocument"], "range": {"start": at["position"], "end": at["position"]}}

    def kinds(trigger):
        context = {"diagnostics": [], "triggerKind": trigger}
        return [action["kind"] for action in client.request("textDocument/codeAction", {**params, "context": context})]

    assert (kinds(1), kinds(2)) == (["source.fixAll.agentreads"], [])


@pytest.mark.parametrize(
    ("name", "text", "needle", "title"),
    [
        ("AGENTS.md", "# Top\r\n- @biuld.md\r\n", "@b", "Ignore import-missing here"),
        (SKILL, skill("a", more="allowed-tools: Read\n"), "allowed", "Ignore skill-field-ignored here"),
        ("AGENTS.md", "# Top\n" + "x" * 70_000, "# Top", "Ignore file-truncated in this file"),
    ],
    ids=["line", "frontmatter", "file"],
)
def test_suppressing_comes_after_the_real_fixes_and_silences_the_finding(repo, editor, name, text, needle, title):
    client, path = opened(repo, editor, {name: text, "build.md": "B"})

    last = client.actions(path, needle, ["quickfix"])[-1]
    client.apply(last["edit"])

    assert (last["title"], last["isPreferred"]) == (title, False)
    assert loud_codes(client.diagnostics(path)) == []


def test_no_comment_is_offered_in_a_file_of_code(repo, editor):
    client, path = opened(repo, editor, {"a.py": "# See @./gone.md\n", "AGENTS.md": "@a.py\n"})

    assert loud_codes(client.diagnostics(path)) == ["import-missing"]
    assert not any("Ignore" in action["title"] for action in client.actions(path, "@"))
