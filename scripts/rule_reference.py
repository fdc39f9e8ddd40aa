"""The text of docs/rules.md, from the rules themselves."""

from agentreads.rules import RULES

HEAD = """\
# Rules

<!-- Generated from the rules by `make docs`. -->

`agentreads explain CODE` prints the same text. The severity is the one before
[lowering and settings](settings.md); [agents.md](agents.md) names the version of each agent that the rules speak of.
A fix is safe when it has one possible meaning and loses no text.

| Code | Severity | When |
|---|---|---|
"""


def reference() -> str:
    rules = [rule for _, rule in sorted(RULES.items())]
    rows = (f"| [`{rule.code}`](#{rule.code}) | {rule.severity.label} | {rule.summary} |\n" for rule in rules)
    pages = (f"\n## {rule.code}\n\n{rule.manual}\n" for rule in rules)
    return "".join((HEAD, *rows, *pages))
