"""Subagents in `show` and `diff`."""

import json

from tests.support.command import agentreads
from tests.support.git import committed
from tests.support.schemas import validate_output
from tests.support.trees import write

PATH = ".claude/agents/r.md"
TEXT = "---\nname: r\ndescription: Reviews code.\ntools: Read\n---\nReview it.\n"
ENTRY = "- r: Reviews code. (Tools: Read)"


def test_show_and_diff(tmp_path):
    root = write(tmp_path / "my répo", {"./": ""})
    committed(root, {PATH: TEXT})
    assert ENTRY in agentreads("show", "--agent=claude", "--format=prompt", cwd=root).stdout

    write(root, {PATH: TEXT.replace("name: r\n", ""), ".claude/agents/n.md": TEXT.replace("name: r", "name: n")})
    output = json.loads(agentreads("diff", "HEAD", "--agent=claude", "--format=json", cwd=root).stdout)
    validate_output("diff", output)
    changes = [(each["change"], each["kind"], each["name"]) for each in output["agents"][0]["changes"]]
    assert changes == [("lost", "subagent", "r"), ("gained", "subagent", "n")]
    assert "skipped: it has no `name`" in agentreads("show", "--agent=claude", cwd=root).stdout
