"""Where Copilot in VS Code differs from the CLI. Its loader was only read, so it is told of and not simulated."""

from __future__ import annotations

from agentreads.agents.copilot.frontmatter import read_header
from agentreads.agents.copilot.globs import MATCH_ALL
from agentreads.agents.copilot.issues import RuleFile
from agentreads.files.paths import name_of
from agentreads.model.document import Document

_WHO = "Copilot in VS Code"


def on_main_file(path: str, document: Document, *, is_nested: bool) -> str:
    if name_of(path).lower() == "gemini.md":
        return f"{_WHO} does not read it"
    if is_nested:
        return f"{_WHO} loads no nested files"
    return f"{_WHO} leaves its imports literal" if any(item.document for item in document.imports) else ""


def on_rule(rule: RuleFile) -> str:
    header = rule.source.parsed(read_header)
    if rule.holder != rule.root:
        return f"{_WHO} loads no nested rules"
    if not rule.is_own:
        return f"{_WHO} ignores `applyTo` in this folder, and always attaches it" if header.key == "applyTo" else ""
    if header.excluded_as:
        return f"{_WHO} ignores `excludeAgent`"
    if header.key != "applyTo":
        return f"{_WHO} only lists a rule that has no `applyTo`, for the model to open"
    if header.is_list:
        return f"{_WHO} never attaches a rule whose `applyTo` is a list"
    if any(glob.startswith(("./", "!")) for glob in header.globs):
        return f"{_WHO} matches nothing with a glob that starts with `./` or `!`"
    if header.is_scoped and any(glob in MATCH_ALL for glob in header.globs):
        return f"{_WHO} always attaches it, since one glob matches all"
    return ""
