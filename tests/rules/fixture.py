"""Several files in one string, with the findings marked under the text.

`--- path` starts a file, and `--- path -> target` is a link. A line of carets marks a finding in the line above: its
code, then its severity unless that is the rule's own. Marks and findings must match one to one, so each fixture also
tests for false alarms. Hints count only if `hints` is set.
"""

import re
from pathlib import Path
from textwrap import dedent

from agentreads.analysis.check import Target, check
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Severity
from agentreads.rules import RULES
from agentreads.text.spans import apply_edits
from tests.support.trees import Link, write

MARK = re.compile(r"( *)(\^+) ([a-z0-9-]+)(?: (\w+))?")


def parse(fixture):
    files, marks = {}, []
    for line in dedent(fixture).strip("\n").split("\n"):
        if header := re.fullmatch(r"--- (\S+)(?: -> (\S+))?", line):
            name = header[1]
            files[name] = Link(header[2]) if header[2] else ""
        elif mark := MARK.fullmatch(line):
            above = files[name].split("\n")[:-1]
            text = above[-1][len(mark[1]) : mark.end(2)]
            marks.append((name, len(above), text, mark[3], mark[4] or RULES[mark[3]].severity.label))
        else:
            files[name] += line + "\n"
    return files, marks


def above_hints(findings):
    return [finding for finding in findings if finding.severity > Severity.HINT]


def first_fix(finding):
    return finding.fixes[:1] or finding.withheld[:1]


class Checker:
    def __init__(self, root):
        self.root = root

    def run(self, files=None, agents="", home=None):
        """Every finding, hints too. `agents` is a string of names."""
        write(self.root, files or {})
        self._flags = Settings(agents=tuple(agents.split()), home=home and str(home))
        self._fs = Snapshot()
        findings = check(self._fs, [Target(str(self.root))], self._flags).findings
        # Each fixture also shows that leaving hints unmade changes no other finding.
        shown = check(Snapshot(), [Target(str(self.root))], self._flags, fixes_from=Severity.INFO).findings
        assert above_hints(shown) == above_hints(findings)
        if any(len(finding.fixes + finding.withheld) > 1 for finding in findings):  # Nor does leaving fixes untried.
            brief = check(Snapshot(), [Target(str(self.root))], self._flags, fixes_named=1).findings
            assert list(map(first_fix, brief)) == list(map(first_fix, findings))
        return findings

    def loud(self, files=None, agents="", home=None):
        return above_hints(self.run(files, agents, home))

    def codes(self, files=None, agents="", home=None):
        return [(finding.code, finding.severity.label) for finding in self.loud(files, agents, home)]

    def __call__(self, fixture, agents="", *, hints=False, more=None):
        files, marks = parse(fixture)
        found = (self.run if hints else self.loud)(files | (more or {}), agents)
        assert sorted(map(self.described, found)) == sorted(marks)
        return found

    def described(self, finding):
        source = self._fs.source(finding.path)
        name = Path(finding.path).relative_to(self.root).as_posix()
        text = finding.span.of(source.text).split("\n")[0]
        return name, source.lines.line_of(finding.span.start) + 1, text, finding.code, finding.severity.label

    def fix(self, finding, index=0):
        """Apply one fix, require that the finding goes, and return the text of the file that was edited."""
        before = [other.code for other in check(self._fs, [Target(str(self.root))], self._flags).findings]
        fix, text = finding.fixes[index], None
        for path in {edit.path for edit in fix.edits}:
            text = apply_edits(self._fs.text(path), [edit for edit in fix.edits if edit.path == path])
            Path(path).write_bytes(text.encode())
        for old, new in fix.moves:
            Path(old).rename(f"{old}.moving").rename(new)  # In one step, a change of case may do nothing.
        after = [other.code for other in self.run(None, " ".join(self._flags.agents), self._flags.home)]
        assert after.count(finding.code) < before.count(finding.code)
        return text
