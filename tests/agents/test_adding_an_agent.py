"""What an agent gets for its declaration alone. The command runs with one more in `AGENTS`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from agentreads.analysis.check import project_at
from agentreads.analysis.gate import harms
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Fix
from agentreads.text.spans import Edit, Span
from tests.support.git import committed
from tests.support.trees import Link, write
from tests.support.with_another_agent import AGENT

RULE = {".tool/rules/a.rule.md": "src/\n" + "abc " * 50, "src/a.ts": ""}


def run(cwd, *arguments):
    command = [sys.executable, str(Path(__file__).parents[1] / "support/with_another_agent.py"), *arguments]
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert result.stderr == ""
    return result.stdout


def findings(cwd):
    found = json.loads(run(cwd, "check", "--format=json"))["findings"]
    return [each for each in found if "tool" in each["agents"]]


def test_it_counts_only_when_in_use(repo, tmp_path):
    def shown(*arguments):
        output = run(repo, "show", "--format=json", f"--home={write(tmp_path / 'home', {'./': ''})}", *arguments)
        return {load["agent"]: load for load in json.loads(output)["loads"]}

    assert list(shown()) == ["radian", "cast", "claude", "codex", "gemini"]
    assert list(shown("--agent=tool")) == ["tool"]
    write(repo, RULE)
    load = shown()["tool"]
    assert load["scoped"] == [{"path": "a.rule.md", "globs": "src/", "description": ""}]
    assert (load["blocks"], load["tokens"], load["was_run"]) == ([], 4, False)
    assert "read, not run" in run(repo, "show", "--agent=tool")


@pytest.mark.parametrize(
    ("path", "title"),
    [
        (".tool/rules/deep/a.md", "Rename to a.rule.md"),
        ("pkg/.tool/rules/a.md", "Rename to a.rule.md"),
        (".tool/b.rule.md", "Move to .tool/rules/b.rule.md"),
        ("guide.md", "Move to .tool/guide.md"),
        (".tool/rules/README.md", None),
        ("docs/guide.md", None),
    ],
)
def test_near_misses(repo, path, title):
    found = findings(write(repo, {".tool/": "", path: "Text\n"}))
    assert [(each["code"], each["fixes"][0]["title"]) for each in found] == [("file-misnamed", title)] * bool(title)


@pytest.mark.parametrize(
    ("budget", "more", "words"), [(2, {".gitignore": "src/"}, "Started in"), (20, {}, "on touching src/a.ts")]
)
def test_a_listed_rule_counts_at_the_start_and_on_touch(repo, budget, more, words):
    (finding,) = findings(write(repo, RULE | {"agentreads.toml": f"token-budget = {budget}\n"} | more))
    assert finding["code"] == "launch-over-budget"
    assert words in finding["message"]


def test_an_error_in_jsonc_lands_on_its_key(repo):
    (finding,) = findings(write(repo, {".tool/": "", "tool.jsonc": '{\n  // "names": []\n  "names": 1,\n}\n'}))
    assert (finding["code"], finding["range"]["start"]["line"]) == ("agent-config-invalid", 3)


def test_diff_tells_of_an_agent_whose_last_trace_is_gone(tmp_path):
    committed(tmp_path, {".tool/rules/a.rule.md": "src/\nText"})
    (tmp_path / ".tool").rename(tmp_path / "elsewhere")
    agents = {each["agent"]: each for each in json.loads(run(tmp_path, "diff", "HEAD", "--format=json"))["agents"]}
    assert [change["change"] for change in agents["tool"]["changes"]] == ["lost"]


def test_a_flaw_that_two_agents_have_is_one_finding(repo):
    link = Link("../../.claude/rules/a.md")
    (finding,) = findings(
        write(repo, {".claude/rules/a.md": "---\nglobs: src\n---\nText", ".tool/rules/a.rule.md": link})
    )
    assert "so Claude Code and Tool load this rule" in finding["message"]


@pytest.mark.parametrize(("line", "words"), [("", "until the user mentions it"), ("hidden", "no longer list")])
def test_the_gate_sees_a_rule_go_out_of_the_models_sight(repo, line, words):
    fs = Snapshot()
    project = project_at(fs, str(write(repo, RULE)), Settings())._replace(agents=(AGENT,))
    fix = Fix("Edit", True, (Edit(str(repo / ".tool/rules/a.rule.md"), Span(0, 4), line),))
    assert any(words in harm.text for harm in harms(fs, project, fix, ()))
