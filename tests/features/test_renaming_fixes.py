"""A fix that renames leaves nothing dead."""

import pytest

from agentreads.analysis.gate import harms
from agentreads.analysis.gate.harm import HarmKind
from agentreads.analysis.workspace import Workspace
from agentreads.cli.main import main
from agentreads.model.finding import Fix, NewFile
from agentreads.text.spans import Edit, Span
from tests.support.trees import Link, contents, skill, write

STRAYS = {
    "agents.md": "AGENTS.md",
    ".claude/skills/a/skill.md": ".claude/skills/a/SKILL.md",
    ".claude/rules/s.mdc": ".claude/rules/s.md",
}


@pytest.fixture
def fixed(repo, home, monkeypatch):
    def run(stray, files):
        monkeypatch.chdir(write(repo, {stray: skill("a") if "skill" in stray else "Be brief.\n", **files}))
        main(["check", "--fix", "--unsafe-fixes", "--agent", "claude", "--agent", "codex"])
        return contents(repo)

    return run


@pytest.mark.parametrize("stray", STRAYS)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deep/er/link", Link("../../{}")),
        ("absolute", Link("{root}/{}")),
        ("gemini-extension.json", '{{"name": "x", "version": "1.0.0", "contextFileName": "{}"}}'),
        (".claude-plugin/plugin.json", '{{"name": "x", "commands": ["./{}"]}}'),
        (".gemini/settings.json", '{{"context": {{"fileName": ["{}"]}}}}'),
        ("README.md", "Caf\xe9 [it]({})\n"),
    ],
)
def test_a_rename_that_would_leave_something_dead_is_not_made(repo, fixed, stray, name, text):
    if isinstance(text, Link):
        other = Link(text.target.format(stray, root=repo))
    else:
        other = text.format(stray).encode("latin-1")
    assert stray in fixed(stray, {name: other})


@pytest.mark.parametrize(("stray", "proper"), STRAYS.items())
def test_a_rename_takes_the_links_along(fixed, stray, proper):
    text = '[it](../{0}#top), <a href="/{0}">it</a> and [it][ref].\n\n[ref]: ../{0}\n'

    after = fixed(stray, {"docs/guide.md": text.format(stray), "dead": Link("nowhere"), "all": Link("docs")})

    assert proper in after
    assert after["docs/guide.md"].decode() == text.format(proper)


@pytest.mark.parametrize(("moved", "is_dead"), [("[a](a.md) [b](gone.md)", True), ("[a](../a.md) [b](gone.md)", False)])
def test_text_that_moves_must_keep_its_links(repo, home, moved, is_dead):
    text = "[a](a.md) [b](gone.md)"
    write(repo, {"CLAUDE.md": text, "a.md": "A"})
    edit = Edit(str(repo / "CLAUDE.md"), Span(0, len(text)), "@docs/b.md")
    fix = Fix("Extract", False, (edit,), creates=(NewFile(str(repo / "docs/b.md"), moved),))
    workspace = Workspace()

    found = harms(workspace.fs, workspace.project_at(str(repo)), fix)

    assert (HarmKind.DEAD_LINK in [harm.kind for harm in found]) == is_dead
