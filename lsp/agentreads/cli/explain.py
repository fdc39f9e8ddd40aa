"""`agentreads explain`: a rule's manual, or the list of rules."""

from __future__ import annotations

import argparse

from agentreads.cli.errors import UsageError
from agentreads.config.settings import unknown
from agentreads.rules import RULES


def run(options: argparse.Namespace) -> int:
    if options.code is None:
        width = max(map(len, RULES))
        for code, rule in sorted(RULES.items()):
            print(f"{code:{width}}  {rule.severity.label:7}  {rule.summary}")
    elif options.code in RULES:
        rule = RULES[options.code]
        print(f"{rule.code} ({rule.severity.label})\n\n{rule.manual}")
    else:
        raise UsageError(unknown("rule", options.code, RULES))
    return 0
