"""The rules as a whole."""

import re
from pathlib import Path

from agentreads.rules import RULES
from agentreads.rules.rule import CHECKS
from scripts.rule_reference import reference

HERE = Path(__file__).parent


def test_the_reference_is_not_stale():
    assert (HERE.parent.parent / "docs/rules.md").read_text("utf-8") == reference(), "Run `make docs`."


def test_every_rule_has_a_check_and_a_test():
    tests = "".join(path.read_text("utf-8") for path in HERE.glob("test_*.py"))
    assert {rule.code for checks in CHECKS.values() for rule, _ in checks} == set(RULES)
    assert [code for code in RULES if not re.search(rf"\b{code}\b", tests)] == []
