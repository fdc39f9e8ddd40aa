"""Whom a finding is for, how often it is made, and which files are no live instructions."""

from pathlib import Path

import pytest

from agentreads.analysis.check import Target
from agentreads.analysis.check import check as check_paths
from agentreads.analysis.workspace import Workspace
from agentreads.cli.closing import closing_line
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from tests.support.in_process import scanned
from tests.support.trees import Link, skill, write

CLAUDE = {"CLAUDE.md": "Be brief.\n"}
NEXT_LINE = "---\nname: a\ndescription:\n  Use when testing.\n---\nBody.\n"
BROKEN = "---\nname: a\n---\nBody.\n"
LARGE = "A line of text.\n" * 2500
TOOLS = "allowed-tools: Read\n"
HIDDEN = "disable-model-invocation: true\n"


def of(code, findings):
    return [each for each in findings if each.code == code]


def asked(path, **settings):
    return check_paths(Snapshot(), [Target(str(path))], Settings(**settings))


@pytest.mark.parametrize(
    ("traces", "agents", "severity"),
    [({}, "", "error"), (CLAUDE, "", "hint"), (CLAUDE | {".radian/": ""}, "", "error"), (CLAUDE, "radian", "error")],
)
def test_a_fault_for_radian_alone(check, traces, agents, severity):
    found = check.run(traces | {".agents/skills/a/SKILL.md": NEXT_LINE}, agents)
    assert [each.severity.label for each in of("skill-description-missing", found)] == [severity]


@pytest.mark.parametrize(
    ("more", "severity"),
    [
        ({}, "hint"),
        ({"AGENTS.md": "A.\n"}, "warning"),
        ({".agents/skills/": ""}, "warning"),
        ({".codex/": ""}, "error"),
    ],
)
def test_codex_is_likely_where_the_root_has_its_files(check, more, severity):
    found = check.run(CLAUDE | more | {"api/AGENTS.md": LARGE})
    assert [each.severity.label for each in of("file-truncated", found)] == [severity]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({".agents/skills/a/SKILL.md": "---\nname: a\ndescription: Use: now\n---\n"}, "skill-frontmatter-invalid"),
        ({".agents/skills/a/SKILL.md": skill("a", "Long. " * 180 + "End.")}, "skill-description-too-long"),
        ({".claude/skills/a/SKILL.md": skill("a", "Long. " * 180 + "End.")}, "skill-description-too-long"),
        ({"skills/a/SKILL.md": skill("a", '"' + 'Say \\"go\\". ' * 88 + '"')}, "skill-description-too-long"),
        ({".agents/skills/a/SKILL.md": skill("café")}, "skill-name-invalid"),
        ({".agents/skills/a/SKILL.md": skill("Two Words")}, "skill-name-invalid"),
        ({".agents/skills/a/SKILL.md": skill("a") + "[Guide](gone.md)\n"}, "skill-link-missing"),
        ({"api/GEMINI.md": "@gone.md\n"}, "import-missing"),
        ({"api/GEMINI.md": "@a.md\n", "api/a.md": "@GEMINI.md\n"}, "import-cycle"),
        ({"api/GEMINI.md": "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hI6" + "\n"}, "file-secret"),
    ],
)
def test_what_is_wrong_for_everyone_stays_a_warning_and_blames_no_agent(check, files, code):
    (found,) = of(code, check.run(CLAUDE | files))
    assert found.severity.label == "warning"
    assert not any(title in found.message for title in ("Radian", "Codex", "Gemini"))


def test_a_name_that_only_an_unused_agent_refuses_is_a_hint(check):
    assert check.codes(CLAUDE | {"skills/a/SKILL.md": skill("tools:a")}) == []


@pytest.mark.parametrize(("agents", "severity"), [("", "hint"), ("radian", "info")])
def test_what_only_a_manual_forbids(check, agents, severity):
    found = check.run({"skills/a/SKILL.md": "---\nname: a\ndescription: |\n  One.\n  Two.\n---\n"}, agents)
    assert [each.severity.label for each in of("skill-description-invalid", found)] == [severity]


def test_a_message_leads_with_the_agents_in_use(check):
    (found,) = of("file-truncated", check.run({".codex/": "", "AGENTS.md": LARGE * 2}))
    assert found.message.startswith("Codex stops")
    assert found.related[0].message == "Codex stops here"
    assert found.agents == ("radian", "cast", "codex")


SPREAD = {f"{top}/skills/{name}/SKILL.md": skill(name, more=TOOLS) for top in ("one", "two") for name in "ab"}


@pytest.mark.parametrize(
    ("traces", "agents", "severity"),
    [({}, "codex", "info"), ({".codex/": ""}, "", "hint"), ({".radian/": ""}, "", "info")],
)
def test_one_point_is_made_once(check, repo, traces, agents, severity):
    (found,) = of("skill-field-ignored", check.run(SPREAD | traces, agents))
    assert found.severity.label == severity
    assert [found.path, *(place.path for place in found.related)] == [str(repo / name) for name in SPREAD]


def test_the_fix_of_a_point_covers_all_its_places(check):
    (found,) = of("skill-field-ignored", check.run(SPREAD, "codex"))
    check.fix(found)
    assert not any(TOOLS in (check.root / name).read_text() for name in SPREAD)


def test_a_point_moves_past_a_place_that_is_silenced_or_not_asked_about(check, repo):
    first, second, _, last = SPREAD
    found = check.run(SPREAD | {first: skill("a", more=f"# agentreads-ignore\n{TOOLS}")}, "codex")
    assert [each.path for each in of("skill-field-ignored", found)] == [str(repo / second)]
    (alone,) = asked(repo / last, agents=("codex",)).findings
    assert (alone.path, alone.related) == (str(repo / last), ())


def test_a_keystroke_agrees_with_check_on_a_point_and_on_what_is_not_live(repo, home):
    files = SPREAD | {"tests/fixtures/a/SKILL.md": BROKEN, "one/skills/a/AGENTS.md": "@gone.md\n"}
    write(repo, files)
    workspace = Workspace()
    workspace.folders, workspace.settings = [str(repo)], Settings(agents=("radian",), home=str(home))
    scanned(workspace)
    (expected,) = asked(repo, agents=("radian",)).findings
    for path in (str(repo / name) for name in files):
        found = [(each.message, each.related) for each in workspace.findings_in(path) if each.path == path]
        assert found == [(expected.message, expected.related)] * (path == expected.path)


@pytest.mark.parametrize("root", [".agents/skills", "skills"])
def test_codex_has_its_own_way_to_hide_a_skill(check, root):
    (found,) = check.loud({f"{root}/a/SKILL.md": skill("a", more=HIDDEN)}, "codex")
    assert "agents/openai.yaml" in found.message
    assert check.run({f"{root}/a/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n"}, "codex") == []


def test_the_fix_hides_each_skill_from_codex_and_leaves_the_field(repo):
    files = {f"skills/{name}/SKILL.md": skill(name, more=HIDDEN) for name in "ab"}
    write(repo, files)
    (found,) = asked(repo, agents=("claude", "codex")).findings
    (fix,) = found.fixes
    assert (fix.edits, len(fix.creates), fix.is_safe) == ((), 2, False)
    write(repo, {Path(new.path).relative_to(repo).as_posix(): new.text for new in fix.creates})
    assert asked(repo, agents=("claude", "codex")).findings == []


@pytest.mark.parametrize(
    ("files", "is_live"),
    [
        ({"skills/a/SKILL.md": skill("a"), "skills/a/AGENTS.md": "@gone.md\n"}, False),
        ({".agents/skills/a/SKILL.md": skill("a"), ".agents/skills/a/docs/AGENTS.md": "@gone.md\n"}, False),
        ({"skills/a/SKILL.md": skill("a"), "skills/AGENTS.md": "@gone.md\n"}, True),
        ({"a/SKILL.md": skill("a"), "a/AGENTS.md": "@gone.md\n"}, True),
        ({"tests/fixtures/a/SKILL.md": BROKEN}, False),
        ({"tests/fixtures/app/.agents/skills/a/SKILL.md": BROKEN}, False),
        ({"pkg/testdata/app/AGENTS.md": "@b.md\n", "pkg/testdata/app/b.md": "@gone.md\n"}, False),
        ({"tests/fixtures/AGENTS.md": "@gone.md\n"}, True),
        ({"AGENTS.md": "@fixtures/app/b.md\n", "fixtures/app/b.md": "@gone.md\n"}, True),
        ({"skills/fixtures/SKILL.md": BROKEN}, True),
    ],
)
def test_what_is_a_live_instruction(check, files, is_live):
    assert bool(check.loud(files, "radian")) is is_live


@pytest.mark.parametrize("name", ["tests/fixtures", "tests/fixtures/a", "tests/fixtures/a/SKILL.md"])
def test_a_fixture_that_is_named_is_checked(repo, name):
    write(repo, {"tests/fixtures/a/SKILL.md": BROKEN})
    assert of("skill-description-missing", asked(repo / name).findings)


@pytest.mark.parametrize(("ignored", "count"), [("", 1), (".claude/skills/\n", 0)])
def test_skills_that_a_tool_generates_are_not_missed(check, ignored, count):
    found = check.run(CLAUDE | {".gitignore": ignored, ".agents/skills/a/SKILL.md": skill("a")})
    assert len(of("file-not-read", found)) == count


def test_the_file_that_wins_has_one_name(check):
    files = {"AGENTS.md": "A.\n", "CLAUDE.md": Link("AGENTS.md"), "api/AGENTS.md": "B.\n"}
    (found,) = of("file-shadowed", check.run(files, "claude"))
    assert f"{Path(found.related[0].path).name} takes its place" in found.message


def test_sizes_that_round_alike_are_exact(check):
    (found,) = check.loud({"skills/a/SKILL.md": "---\nname: a\ndescription: A.\n---\n" + "x" * 65_540}, "radian")
    assert "the body is 65,540 bytes, and the limit is 65,536 bytes" in found.message


@pytest.mark.parametrize(
    ("files", "agents", "start"),
    [
        ({"AGENTS.md": "A.\n"}, (), "Radian, cast, Claude Code, Codex and Gemini CLI alike, since no agent's traces"),
        (CLAUDE, ("codex", "cast"), "cast and Codex, as named."),
        (CLAUDE | {".radian-x/": ""}, (), "Radian (found .radian-x/) and Claude Code (found CLAUDE.md)."),
        (
            CLAUDE | {"AGENTS.md": ""},
            (),
            "Claude Code (found CLAUDE.md), and less strictly for Codex (found AGENTS.md).",
        ),
    ],
)
def test_the_closing_line_says_for_whom_and_why(repo, files, agents, start):
    write(repo, files)
    line = closing_line(Snapshot(), asked(repo, agents=agents).projects)
    assert f"Checked for {start}" in line
    assert "--agent" in line
