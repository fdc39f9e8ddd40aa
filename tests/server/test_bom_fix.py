"""An editor is offered the removal of a BOM only if it can carry it out."""

from tests.support.trees import skill, write

SKILL = ".agents/skills/a/SKILL.md"
TEXT = "\ufeff" + skill("a")


def removals(client, path):
    return [action for action in client.actions(path, "---") if "byte order mark" in action["title"]]


def test_an_editor_that_hides_the_bom_gets_the_finding_and_no_edit(repo, editor):
    client, path = editor(write(repo, {SKILL: TEXT}), options={"agents": ["radian"]}), repo / SKILL
    client.open(path, skill("a"))

    assert "without a BOM" in client.diagnostics(path)[0]["message"]
    assert removals(client, path) == []
    assert client.actions(path, "name", ["source.fixAll"]) == []


def test_an_editor_that_sends_the_bom_can_remove_it(repo, editor):
    client, path = editor(write(repo, {SKILL: TEXT}), options={"agents": ["radian"]}), repo / SKILL
    client.open(path, TEXT)

    (action,) = removals(client, path)
    client.apply(action["edit"])

    assert client.text(path) == skill("a")
