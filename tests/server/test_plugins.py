"""Plugins through the real server."""

from tests.support.trees import skill, write

CLAUDE = {"agents": ["claude"]}
MANIFEST = "p/.claude-plugin/plugin.json"


def test_a_manifest_is_fixed_and_its_plugin_then_judged(repo, editor):
    files = {MANIFEST: '{"name": "p", "commands": "run"}', "p/run/c.md": "Body.\n", "p/skills/a/SKILL.md": skill("a")}
    write(repo, files)
    client, manifest, command = editor(repo, options=CLAUDE), repo / MANIFEST, repo / "p/run/c.md"
    assert client.open(command) == []
    (found,) = client.open(manifest)
    assert (found["code"], client.covered(manifest, found["range"])) == ("plugin-invalid", '"run"')

    client.apply(client.actions(manifest, "run")[0]["edit"])

    assert client.text(manifest) == '{"name": "p", "commands": "./run"}'
    assert client.diagnostics(manifest) == []
    client.wait_for_codes(command, "skill-not-listed")
