"""`show --run`. The recorded cases hold Claude Code's text; here are the formats and the other agents."""

import json

import jsonschema
import pytest

from agentreads.agents import BY_NAME
from agentreads.cli.main import main
from tests.cli.test_show import SCHEMA
from tests.support.trees import skill

PATH = ".claude/skills/ship/SKILL.md"


def loaded(show, files, agent, call):
    shown = json.loads(show(files, "--agent", agent, "--run", call, "--format", "json"))
    jsonschema.validate(shown, SCHEMA)
    return shown["loads"][0]


@pytest.mark.parametrize("name", [name for name, agent in BY_NAME.items() if agent.skills])
def test_every_agent_with_skills_sends_the_body(show, name):
    files = {f"{BY_NAME[name].skills.roots[0]}/ship/SKILL.md": skill("ship", "Ships.", "", "Go to $ARGUMENTS.\n")}
    filled = "prod" if name in ("claude", "radian") else "$ARGUMENTS"
    assert f"Go to {filled}." in loaded(show, files, name, "/ship prod")["run"]["text"]
    refused = loaded(show, files, name, "shp")
    assert (refused["run"], refused["refusal"]) == (None, 'it has no skill "shp". Did you mean "ship"?')


def test_inline_shell_is_marked_and_never_run(show, repo, monkeypatch):
    monkeypatch.chdir(repo)
    files = {PATH: skill("ship", "Ships.", "", "To $1.\nNow !`touch $0` @a.md\n"), "a.md": "A\n"}
    assert show(files, "--agent", "claude", "--run", "ship made v1").split("\n")[3:] == [
        "To v1.",
        '━━ Runs "touch made", and sends the output in its place',
        "Now !`touch made` @a.md",
        "━━ Attached: a.md",
        "",
    ]
    run = loaded(show, files, "claude", "ship made v1")["run"]
    assert [run["text"][each["start"] : each["end"]] for each in run["commands"]] == ["!`touch made`"]
    assert show(files, "--agent", "claude", "--run", "ship made v1", "--format", "prompt") == run["text"]
    assert not (repo / "made").exists()


def test_a_refusal_says_why(show):
    files = {PATH: skill("ship", "Ships.", "user-invocable: false\n")}
    shown = show(files, "--agent", "cast", "--agent", "claude", "--run", "ship")
    assert (
        shown
        == "cast sends nothing: its skills are not modelled\n\nClaude Code sends nothing: only the model may call it\n"
    )


def test_a_terminal_gets_no_control_characters(show):
    files = {PATH: skill("ship", "Ships.", "", "\x1b]0;x\x07\n")}
    assert "\\x1b]0;x\\x07" in show(files, "--agent", "claude", "--run", "ship", is_terminal=True)


def test_a_call_needs_a_name(repo, capsys):
    assert main(["show", str(repo), "--run", " "]) == 2
    assert "--run needs the name of a skill" in capsys.readouterr().err
