"""The fix that silences a finding."""

from __future__ import annotations

from agentreads.config.suppression import MARK, suppression
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Fix
from agentreads.syntax.prose import is_prose
from agentreads.text.spans import text_start


def suppressing(fs: Snapshot, finding: Finding) -> Fix | None:
    """None where the comment would be code, or would turn an empty file into one that loads."""
    source = fs.source(finding.path)
    if source is None or not (is_prose(source.path) or source.path.endswith(".toml")):
        return None
    has_text = bool(source.text[text_start(source.text) :].strip())
    edit = suppression(source, finding.code, finding.span) if has_text else None
    if edit is None:
        return None
    return Fix(f"Ignore {finding.code} {'in this file' if f'{MARK}-file' in edit.text else 'here'}", False, (edit,))
