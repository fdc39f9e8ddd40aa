"""Every recorded case, through the `show` command."""

import json
import os
from pathlib import Path

import pytest

from agentreads.cli.main import main
from tests.conformance import case_format
from tests.support.system import IS_WINDOWS, ignores_case, need_names

CASES = [case for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl")) for case in case_format.read(path)]
# Recorded on Linux, while `show` says what this machine does.
NEED_EXACT_CASE = {
    *("name/upper-extension", "name/upper-agents-beats-claude", "name/mixed-case-ignored", "miss/wrong-case"),
    *("import/wrong-case", "skills/file-name-case", "discovery/name-case", "discovery/lower-case-name"),
    *("override/local-name-ignored", "attach/types", "imports/failures-stay", "instructions/glob-syntax"),
    *("skills/file-name", "skill/file-name", "plugin/skill-files"),
}
NEED_LINUX_PATHS = {"token/backslash-path"}


def test_every_agent_has_cases():
    assert {case["agent"] for case in CASES} == {"radian", "cast", "claude", "codex", "gemini", "opencode", "copilot"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['agent']}:{case['name']}")
def test_show_agrees_with_the_recording(case, tmp_path, capsys):
    if case["name"] in NEED_EXACT_CASE and ignores_case():
        pytest.skip("recorded where letter case counts")
    if case["name"] in NEED_LINUX_PATHS and IS_WINDOWS:
        pytest.skip("recorded where a backslash is no separator")
    need_names(case["tree"])
    root = os.path.realpath(tmp_path)
    case_format.build(case, root)
    arguments = ["show", f"{root}/{case['cwd']}", "--agent", case["agent"], "--home", f"{root}/{case['home']}"]
    arguments += ["--untrusted"] * case.get("untrusted", False)
    arguments += [f"--touch={path}" for path in case.get("touch", [])]
    arguments += case_format.extension_flags(case, root)

    assert main([*arguments, "--format", "json"]) == 0

    (load,) = json.loads(capsys.readouterr().out)["loads"]
    blocks = [(block["path"], block["text"]) for block in load["blocks"]]
    skills = [(s["name"], s["description"]) for s in load["skills"] if s["listed"] and not s["builtin"]]
    scoped = [(rule["path"], rule["globs"], rule["description"]) for rule in load["scoped"]]
    shown = case_format.normalise(case, root, blocks, skills, load["summary"], scoped)
    assert shown | case_format.shown_extensions(case, root, load) == case["expect"]
