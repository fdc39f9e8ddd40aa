"""The rules as a whole."""

import re
from pathlib import Path

from agentreads import rules
from agentreads.rules import RULES
from agentreads.rules.rule import CHECKS

HERE = Path(__file__).parent


def test_every_rule_has_a_check_and_a_test():
    tests = "".join(path.read_text("utf-8") for path in HERE.glob("test_*.py"))
    assert {rule.code for checks in CHECKS.values() for rule, _ in checks} == set(RULES)
    assert [code for code in RULES if not re.search(rf"\b{code}\b", tests)] == []


def test_rules_reach_a_loader_only_through_what_if():
    calls = r"\.(?:load|read_alone|installed)\(|\.(?:skills|subagents)\.read\("
    modules = list(Path(rules.__file__).parent.rglob("*.py"))
    assert modules
    assert [path.name for path in modules if re.search(calls, path.read_text("utf-8"))] == []
