"""What an agent gets for its declaration alone. The command runs with one more in `AGENTS`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.git import committed
from tests.support.trees import write

RULE = {".tool/rules/a.rule.md": "src/\n" + "abc " * 50, "src/a.ts": ""}


def run(cwd, *arguments):
    command = [sys.executable, str(Path(__file__).parent / "support/with_another_agent.py"), *arguments]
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
