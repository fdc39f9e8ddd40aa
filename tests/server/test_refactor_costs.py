"""What a refactor does beyond its own file, and what the user is told of one that is not to be had."""

import pytest

from tests.server import test_refactors
from tests.support.trees import Link

author = test_refactors.author
TEXT = "Intro.\n\n## Build\nMake.\n"


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md", "CL%41UDE.md"])
def test_a_readmes_link_follows_an_extracted_heading(repo, author, name):
    files = {"CLAUDE.md": TEXT, "AGENTS.md": Link("CLAUDE.md"), "README.md": f"[a]({name}#build) [b]({name})\n"}

    author(files, "claude").run("## Build", 'Extract "Build" into build.md')

    assert (repo / "README.md").read_text() == f"[a](build.md#build) [b]({name})\n"


@pytest.mark.parametrize(("start", "mode"), [(b"caf\xe9", 0o644), (b"Read", 0o444)])
def test_a_link_that_cannot_follow_is_in_the_title(repo, author, start, mode):
    data = start + b" [a](CLAUDE.md#build)\n"
    writer = author({"CLAUDE.md": TEXT, "README.md": data}, "claude")
    (repo / "README.md").chmod(mode)

    writer.run("## Build", 'Extract "Build" into build.md (it would break a link in README.md)')

    assert (repo / "README.md").read_bytes() == data
