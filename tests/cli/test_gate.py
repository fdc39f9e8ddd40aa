"""The gate for edits, through `check --fix`: what it lets through, what it marks as unsafe, and what it withholds."""

import json

import pytest

from agentreads.analysis.check import project_at
from agentreads.analysis.gate import fixes as gate_fixes
from agentreads.analysis.gate import harms
from agentreads.analysis.gate.harm import HarmKind
from agentreads.cli.main import main
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Fix, Move, NewFile
from agentreads.text.spans import Edit, Span
from tests.support.command import agentreads
from tests.support.trees import Link, contents, write

RADIAN = ("--agent", "radian")
EVERY_FIX = ("--fix", "--unsafe-fixes")
GUIDE = "".join(f"Step {number}: run the checks for part {number} before you commit.\n" for number in range(12))


def skill(name, more=""):
    return f"---\nname: {name}\ndescription: Does a thing.\n{more}---\nBody of {name}.\n"


def fixes(result):
    return [(fix["title"], fix["safe"]) for found in json.loads(result.stdout)["findings"] for fix in found["fixes"]]


@pytest.mark.parametrize(
    ("written", "unsafely"),
    [
        ("**@a.md**", "@a.md"),
        ("Read _@a.md_, please.", "Read @a.md , please."),
        ("**Read @a.md**", "**Read** @a.md"),
        ("**Read @a.md.**", "**Read** @a.md ."),
        ("**@a.md comes first**", "@a.md **comes first**"),
    ],
)
def test_no_space_breaks_an_emphasis(check, repo, written, unsafely):
    check({"AGENTS.md": f"{written}\n", "a.md": "A\n"}, "--fix", *RADIAN)
    assert (repo / "AGENTS.md").read_text() == f"{written}\n"
    assert "No findings in 2 files.\n" in check({}, *EVERY_FIX, *RADIAN).stdout
    assert (repo / "AGENTS.md").read_text() == f"{unsafely}\n"


@pytest.mark.parametrize("line", ["tabs", "docs/style.md", "@alice"])
def test_a_short_line_that_is_pushed_over_a_limit_is_lost(repo, line):
    path = str(write(repo, {"AGENTS.md": f"Use tabs.\n{line}\n"}) / "AGENTS.md")
    fix = Fix("Pad", False, (Edit(path, Span(10, 10), "\n" * 40_000),))
    fs = Snapshot()
    found = harms(fs, project_at(fs, str(repo), Settings(agents=("codex",))), fix)
    assert [harm.kind for harm in found] == [HarmKind.TEXT_LOST]


def test_an_import_is_not_respelled_for_a_link_in_another_folder(check, repo):
    files = {"AGENTS.md": "@a.md\n", "a.md": "A\n", "docs/GEMINI.md": Link("../AGENTS.md")}
    assert "import-missing" in check(files, "--fix", "--agent", "gemini").stdout
    assert (repo / "AGENTS.md").read_text() == "@a.md\n"


def test_a_space_that_renders_alike_is_safe(check, repo):
    check({"AGENTS.md": "**Read @a.md, then go.** (@b.md)\n", "a.md": "A\n", "b.md": "B\n"}, "--fix", *RADIAN)
    assert (repo / "AGENTS.md").read_text() == "**Read @a.md , then go.** ( @b.md )\n"


def test_a_rule_that_copilot_shares_keeps_its_key(check, repo):
    shared = ".github/instructions/ts.instructions.md"
    files = {shared: '---\napplyTo: "**/*.ts"\n---\nRule.\n', ".claude/rules/ts.md": Link(f"../../{shared}")}
    check(files, "--fix")
    assert (repo / shared).read_text() == '---\napplyTo: "**/*.ts"\npaths:\n  - "**/*.ts"\n---\nRule.\n'
    assert (repo / ".claude/rules/ts.md").is_symlink()


@pytest.mark.parametrize("root", [".agents/skills", "skills"])
def test_two_skills_never_get_one_name(check, repo, root):
    check({f"{root}/{part}/setup/SKILL.md": skill(f"{part}-setup") for part in ("db", "web")}, *EVERY_FIX)
    names = [(repo / root / part / "setup/SKILL.md").read_text().split("\n")[1] for part in ("db", "web")]
    assert names == ["name: db-setup", "name: web-setup"]


def test_copies_for_two_agents_may_get_one_name(check, repo):
    paths = [f"{folder}/skills/setup/SKILL.md" for folder in (".agents", ".claude")]
    check({path: skill("Set Up") for path in paths}, *EVERY_FIX)
    assert {(repo / path).read_text().split("\n")[1] for path in paths} == {"name: setup"}


def test_a_near_copy_is_not_imported_into_the_other(check, repo):
    more = "".join(f"Service {number} has owner {number}, on call in week {number}.\n" for number in range(20))
    before = contents(write(repo, {"AGENTS.md": f"# Agents\n{GUIDE}", "CLAUDE.md": f"# Claude\n{GUIDE}{more}"}))
    assert "would get much of CLAUDE.md again in AGENTS.md" in check({}, *EVERY_FIX, "--agent", "claude").stdout
    assert contents(repo) == before


def test_another_text_is_imported(check, repo):
    check({"AGENTS.md": GUIDE, "CLAUDE.md": "Use plan mode for billing.\n"}, *EVERY_FIX, "--agent", "claude")
    assert (repo / "CLAUDE.md").read_text() == "Use plan mode for billing.\n\n@AGENTS.md\n"


def test_only_an_agent_that_is_checked_for_withholds_a_fix(check, repo):
    check({"agents.md": "One.\n", "CLAUDE.md": "Two.\n"}, "--fix", "--agent", "codex")
    assert (repo / "AGENTS.md").read_text() == "One.\n"


def test_a_second_copy_is_a_cost(check, repo):
    result = check({"AGENTS.md": "@a.md\nSee @a.md.\n", "a.md": "A\n"}, "--format", "json", *RADIAN)
    assert fixes(result) == [('Add a space before "." (Radian would get a.md twice)', False)]


def test_of_two_fixes_that_would_paste_one_file_only_the_first_is_made(check, repo):
    check({"AGENTS.md": "See @a.md.\nOr @a.md.\n", "a.md": "A\n"}, "--fix", *RADIAN)
    assert (repo / "AGENTS.md").read_text() == "See @a.md .\nOr @a.md.\n"


def test_text_that_would_be_pushed_over_a_limit_is_a_cost(check):
    files = {"AGENTS.md": "See @a.md.\nNever push to main.\n", "a.md": "Long line.\n" * 7000}
    assert fixes(check(files, "--format", "json", *RADIAN)) == [
        ('Add a space before "." (Radian would lose text)', False)
    ]


def test_a_launch_far_below_counts(check):
    files = {"AGENTS.md": "See @a.md.\n", "a.md": "A\n", "x/y/AGENTS.md": "@../../a.md\n"}
    files |= {f"p{number}/AGENTS.md": "A longer text than the other.\n" for number in range(30)}
    assert fixes(check(files, "--format", "json", *RADIAN)) == [
        ('Add a space before "." (Radian started in a subfolder would get a.md twice)', False)
    ]


def test_an_ignored_file_is_not_renamed_into_sight(check, repo):
    before = contents(write(repo, {".gitignore": "claude.local.md\n", "claude.local.md": "Private.\n"}))
    assert "which it ignores" in check({}, *EVERY_FIX, "--agent", "claude").stdout
    assert contents(repo) == before


SCOPED = '---\npaths:\n  - "src/**"\n---\nRule.\n'


@pytest.mark.parametrize(
    ("files", "old", "new", "kind"),
    [
        ({"CLAUDE.md": "Never push to main.\n"}, "Never ", "", HarmKind.WORDS),
        ({"CLAUDE.md": "| a |\n|---|\n| b |\n| c |\n"}, "| c", "<!-- x -->\n| c", HarmKind.RENDERING),
        ({"CLAUDE.md": "<div>@a/b</div>\n"}, "@a/b", "`@a/b`", HarmKind.RENDERING),
        ({"CLAUDE.md": "@a.md\n", "a.md": "A\n"}, "@a.md", "`@a.md`", HarmKind.FILE_LOST),
        ({".claude/rules/r.md": SCOPED}, "paths", "pathss", HarmKind.FILE_LOST),
        ({"skills/a/SKILL.md": skill("a")}, "---\nname", "\n\nx\n---\nname", HarmKind.FILE_LOST),
        ({"skills/a/SKILL.md": skill("a"), "x/b/SKILL.md": skill("b")}, ": a", ": b", HarmKind.SHARED_NAME),
        ({"CLAUDE.md": "@a.md\n", "a.md": "Secret\n", ".gitignore": "a.md"}, "@a.md", "Secret", HarmKind.EXPOSURE),
    ],
)
def test_a_fix_that_claims_to_be_certain_is_not_believed(repo, files, old, new, kind):
    name, text = next(iter(files.items()))
    edit = Edit(str(write(repo, files) / name), Span(text.index(old), text.index(old) + len(old)), new)
    fs = Snapshot()
    assert kind in [harm.kind for harm in harms(fs, project_at(fs, str(repo), Settings()), Fix("", True, (edit,)))]


def test_a_draft_has_new_folders_and_leaves_the_disk_alone(repo):
    before = contents(write(repo, {"CLAUDE.md": "@a.md\n", "a.md": "A\n"}))
    moved = Move(str(repo / "a.md"), str(repo / "x" / "y" / "a.md"))
    edit = Edit(str(repo / "CLAUDE.md"), Span(1, 5), "z/b.md")
    fix = Fix("", True, (edit,), (moved,), creates=(NewFile(str(repo / "z" / "b.md"), "@../x/y/a.md\n"),))
    fs = Snapshot()
    assert harms(fs, project_at(fs, str(repo), Settings(agents=("claude",))), fix) == []
    assert contents(repo) == before


@pytest.mark.parametrize(("lines", "is_safe"), [("One\n  two.", True), ("Use when:\n  - one\n  - two", False)])
def test_joining_a_list_that_the_author_laid_out_is_unsafe(check, lines, is_safe):
    files = {".agents/skills/a/SKILL.md": f"---\nname: a\ndescription: |\n  {lines}\n---\nBody.\n"}
    assert {safe for _, safe in fixes(check(files, "--format", "json", *RADIAN))} == {is_safe}


def test_a_line_is_itself_with_another_link(repo):
    write(repo, {"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "Go back to the [top](../CLAUDE.md#top) now.\n"})
    edit = Edit(str(repo / "CLAUDE.md"), Span(0, 10), "Go back to the [top](#top) now.")
    fs = Snapshot()
    assert harms(fs, project_at(fs, str(repo), Settings()), Fix("", False, (edit,))) == []


@pytest.mark.parametrize("written", ["docs/b.md", "../docs/B.md", "..\\docs\\b.md"])
@pytest.mark.parametrize("line", ["@{}", "- @{}", "@alice @{}", "See @{} first."])
def test_a_dead_import_that_gives_way_to_its_file_is_no_loss(check, repo, written, line):
    files = {"CLAUDE.md": "Rules.\n", "sub/CLAUDE.md": f"More.\n\n{line.format(written)}\n", "docs/b.md": "Beta\n"}
    check(files, "--fix")
    assert (repo / "sub/CLAUDE.md").read_text() == f"More.\n\n{line.format('../docs/b.md')}\n"


@pytest.mark.parametrize(
    ("agent", "rival"),
    [
        pytest.param("gemini", "name: dup", id="a guess would rename the one that comes in"),
        pytest.param("radian", "nmae: other", id="a certain fix would rename its rival"),
    ],
)
def test_no_fix_is_safe_on_the_strength_of_another(check, repo, agent, rival):
    heads = {"a": "name: dup\ndescripton: One.", "dup": f"{rival}\ndescription: Two."}
    files = {f".agents/skills/{folder}/SKILL.md": f"---\n{head}\n---\n{folder}\n" for folder, head in heads.items()}
    agents = ("--agent", agent, "--agent", "copilot")
    offered = fixes(check(files, "--format", "json", *agents))
    assert {is_safe for title, is_safe in offered if title.startswith("Write `description`")} == {False}
    check({}, "--fix", *agents)
    assert "Two." in agentreads("show", "--agent", agent, "--format", "prompt", cwd=repo).stdout


def test_no_fix_is_safe_because_another_brings_its_import_back(check, repo):
    """Claude Code leaves out an AGENTS.md that says the same as a rule, but not its import. A CLAUDE.md ends that."""
    rule = ".claude/rules/r.md"
    files = {"AGENTS.md": "@a.md\n", "a.md": GUIDE, "claude.md": "Be brief.\n", rule: "@a.md\n"}
    assert fixes(check(files, "--format", "json", "--agent", "claude")) == [("Import ../../a.md", True)]


HIDDEN = "".join(chr(0xE0000 + ord(letter)) for letter in "unseen text")
FULL_FOR_CODEX = {
    "AGENTS.md": f"See @a.md.\n\nHi{HIDDEN}\n\n".encode().ljust((32 << 10) - 10, b"x").decode() + "\nLast word",
    "a.md": "A\n",
    "agentreads.toml": 'agents = ["radian", "codex"]\n',
}
SPACE = 'Add a space before "."'


def test_no_fix_is_safe_in_the_room_that_another_makes(check, repo):
    offered = fixes(check(FULL_FOR_CODEX, "--format", "json"))
    assert (f"{SPACE} (Codex would lose text)", False) in offered
    assert ("Remove the hidden characters", True) in offered
    assert check({}, "--fix").stderr == ""
    assert (repo / "AGENTS.md").read_text().startswith("See @a.md .\n\nHi\n")


@pytest.fixture
def masked(repo, monkeypatch, capsys):
    """Runs `--fix` with a gate that overlooks the room made by a hint's fix, which JSON lists and nothing applies."""

    def run():
        settings = FULL_FOR_CODEX["agentreads.toml"] + '[rules]\nfile-hidden-text = "hint"\n'
        monkeypatch.chdir(write(repo, FULL_FOR_CODEX | {"agentreads.toml": settings}))
        monkeypatch.setattr(gate_fixes, "may_mask", lambda trial: False)
        main(["check", "--fix", "--format", "json"])
        return capsys.readouterr()

    return run


def test_a_fix_that_fails_its_last_trial_is_named_and_no_longer_safe(repo, masked):
    out, err = masked()
    offered = [(fix["title"], fix["safe"]) for found in json.loads(out)["findings"] for fix in found["fixes"]]
    assert f'AGENTS.md:1: did not fix import-punctuation: with "{SPACE}", Codex would lose text\n' in err
    assert (f"{SPACE} (Codex would lose text)", False) in offered
    assert (repo / "AGENTS.md").read_text("utf-8") == FULL_FOR_CODEX["AGENTS.md"]


def test_of_two_fixes_with_room_for_one_the_second_is_named(check, repo):
    text = "See @a.md.\n\nSee @b.md.\n\n".ljust((32 << 10) - 11, "x") + "\nLast word"
    files = FULL_FOR_CODEX | {"AGENTS.md": text, "b.md": "B\n"}
    assert "2 fixable" in check(files).stdout
    told = check({}, "--fix").stderr
    assert told == f'agentreads: AGENTS.md:3: did not fix import-punctuation: with "{SPACE}", Codex would lose text\n'
    assert (repo / "AGENTS.md").read_text() == text.replace("a.md.", "a.md .")


MOVED = "See [m](src/m.py).\n\n"
RELINK = "Link to src/lib/deep/m.py"


def filled(start, size):
    end = f"\nThe last of {size} bytes, after {len(start)}, stays whole.\n"
    return start.ljust(size - len(end), "x") + end


@pytest.mark.parametrize("asked", [".", "AGENTS.md"])
@pytest.mark.parametrize("spare", [0, 9])
@pytest.mark.parametrize("fuller", [{}, {"big/AGENTS.md": "Far too much.\n" * 900}])
def test_a_fix_at_the_root_must_leave_room_for_a_start_further_down(check, asked, spare, fuller):
    files = {"AGENTS.md": filled(MOVED, 30_000), "pkg/AGENTS.md": filled("", (32 << 10) - 30_000 - spare), **fuller}
    offered = fixes(check(files | {"src/lib/deep/m.py": ""}, asked, "--agent", "codex", "--format", "json"))
    assert ((RELINK, True) if spare else (f"{RELINK} (Codex started in a subfolder would lose text)", False)) in offered


@pytest.mark.parametrize("edited", ["AGENTS.md", "shared.md"])
def test_a_fix_must_not_make_radian_drop_a_file_further_down(check, repo, edited):
    inner = {"a/AGENTS.md": filled("A", 60_000), "a/b/AGENTS.md": filled("B", (128 << 10) - 120_000)}
    outer = {"AGENTS.md": "@shared.md", edited: filled(MOVED, 60_000), "src/lib/deep/m.py": ""}
    check(inner | outer, "--fix", *RADIAN)
    assert (repo / edited).read_text().startswith(MOVED)
    assert f"unsafe fix: {RELINK} (Radian started in a subfolder would lose text)" in check({}, *RADIAN).stdout


def test_no_fix_is_safe_further_down_in_the_room_that_another_makes(check):
    files = {"AGENTS.md": f"{MOVED}Hi{HIDDEN}\n", "src/lib/deep/m.py": ""}
    files["pkg/AGENTS.md"] = filled("", (32 << 10) - len(files["AGENTS.md"].encode()))
    offered = fixes(check(files, "--agent", "codex", "--format", "json"))
    assert {is_safe for title, is_safe in offered if title.startswith(RELINK)} == {False}


def test_a_dropped_file_does_not_live_on_in_a_line_that_looks_like_its_own(check, repo):
    files = {"AGENTS.md": "See @x.md.\n", "x.md": "One more.\n" * 500, "a/y.md": "The next.\n" * 500}
    files |= {"a/AGENTS.md": filled("See @y.md.\n\n", 60_000), "a/b/AGENTS.md": filled("B", 63_000)}
    result = check(files, "--fix", *RADIAN)
    assert "file-dropped" not in result.stdout
    assert "Radian started in a subfolder would lose text" in result.stderr


def test_no_safe_fix_pushes_even_a_last_line_end_over_a_limit(check):
    files = FULL_FOR_CODEX | {"AGENTS.md": "See @a.md.\n", "pkg/AGENTS.md": filled("", (32 << 10) - 11)}
    assert (f"{SPACE} (Codex started in a subfolder would lose text)", False) in fixes(check(files, "--format", "json"))


def test_no_fix_takes_a_name_that_is_a_neighbours_in_another_case(check, repo):
    before = contents(write(repo, {".claude/rules/a.mdc": "One.\n", ".claude/rules/A.md": "Two.\n"}))
    result = check({}, "--fix", "--unsafe-fixes", "--agent", "claude")
    assert "it would take the name of .claude/rules/A.md on Windows and macOS" in result.stdout
    assert contents(repo) == before


def test_a_fix_that_is_left_is_named_though_a_later_round_makes_one_like_it(check):
    files = {"AGENTS.md": filled("See @a.md.\n\nSee @b.md.\n\n", 57_000), "b.md": filled("B", 5000), "z.md": "Z\n"}
    result = check(files | {"a.md": filled("Also @z.md.\n\n", 5000)}, "--fix", *RADIAN)
    assert "a.md:1: fixed" in result.stdout
    assert f'AGENTS.md:3: did not fix import-punctuation: with "{SPACE}", Radian would lose text' in result.stderr


def test_a_fix_that_was_never_safe_is_not_named_beside_one_like_it(check):
    files = {"AGENTS.md": filled("See @a.md.\n\nSee @b.md.\n\n", 57_000), "a.md": filled("A", 9000), "b.md": "B\n"}
    result = check(files, "--fix", *RADIAN)
    assert "AGENTS.md:3: fixed" in result.stdout
    assert result.stderr == ""


def test_small_fixes_do_not_cut_a_full_file_a_byte_at_a_time(check, repo):
    text = filled("See @a.md. See @b.md. See @c.md.\n\n", 32 << 10)
    check(FULL_FOR_CODEX | {"AGENTS.md": text, "b.md": "B\n", "c.md": "C\n"}, "--fix")
    assert (repo / "AGENTS.md").read_text() == text


ONLY_THROUGH_A_LINK = {
    "AGENTS.md": "@l.md\n",
    "CLAUDE.md": "@AGENTS.md\n",
    "GEMINI.md": "@AGENTS.md\n",
    "l.md": Link("d/a.md"),
    "b.md": "Use tabs.\n",
}
THREE = ("--agent", "radian", "--agent", "claude", "--agent", "gemini")


@pytest.mark.parametrize("mention", ["(@../b.md)", "@../B.md", "@..\\b.md"])
def test_no_fix_is_safe_by_another_token_that_a_second_fix_mends(check, mention):
    offered = fixes(check(ONLY_THROUGH_A_LINK | {"d/a.md": f"@b.md\n\nSee {mention}\n"}, *THREE, "--format", "json"))
    assert offered
    assert ("Import d/a.md", True) not in offered


def test_no_fix_counts_on_one_in_a_file_that_is_read_only(check, repo):
    before = contents(write(repo, ONLY_THROUGH_A_LINK | {"d/a.md": "@b.md\n\nSee (@../b.md)\n"}))
    (repo / "d/a.md").chmod(0o444)
    result = check({}, "--fix", *THREE)
    assert result.stderr == "agentreads: cannot write d/a.md: it is read-only\n"
    assert contents(repo) == before


@pytest.mark.parametrize(
    ("glob", "cost"), [("src/**", ""), ("dist/**", ""), ("old/**", "load .claude/rules/a.md for no file that is here")]
)
def test_no_safe_fix_turns_a_rule_that_is_always_on_into_one_that_never_is(check, glob, cost):
    files = {".claude/rules/a.md": f"---\nglobs: {glob}\n---\nUse tabs.\n", "src/x.py": ""}
    title = f"Correct the scope (Claude Code would {cost})" if cost else "Correct the scope"
    assert fixes(check(files, "--agent", "claude", "--format", "json")) == [(title, not cost)]


def test_a_scope_in_a_template_need_not_match(check):
    files = {"templates/py/.claude/rules/a.md": '---\nglobs: "**/*.py"\n---\nUse tabs.\n', "templates/py/x.ts": ""}
    assert fixes(check(files, "--agent", "claude", "--format", "json")) == [("Correct the scope", True)]


def test_a_scope_does_not_match_by_a_name_that_another_fix_gives(check):
    files = {".claude/rules/a.md": '---\nglobs: "**/*.mdc"\n---\nUse tabs.\n', "src/x.py": ""}
    offered = fixes(check(files | {".cursor/rules/c.md": "---\nalwaysApply: true\n---\nC\n"}, "--format", "json"))
    assert [is_safe for title, is_safe in offered if title.startswith("Correct the scope")] == [False]


@pytest.mark.parametrize(("preloaded", "is_safe"), [("k", False), ("other", True)])
@pytest.mark.parametrize(
    ("skills", "subagents"), [(".claude/", ".claude/"), (".claude/", "pkg/.claude/"), ("plugin/", "plugin/")]
)
def test_no_safe_fix_takes_a_skill_from_a_subagent(check, skills, subagents, preloaded, is_safe):
    files = {
        f"{skills}skills/k/SKILL.md": skill("k", "disable_model_invocation: true\n"),
        f"{skills}skills/other/SKILL.md": skill("other"),
        f"{subagents}agents/r.md": f"---\nname: r\ndescription: Reviews.\nskills: [{preloaded}]\n---\nReview.\n",
        "plugin/.claude-plugin/plugin.json": '{"name": "p"}',
    }
    [(title, safe)] = fixes(check(files, "--agent", "claude", "--format", "json"))
    assert safe == is_safe
    assert title.endswith('r" without the skill "k")') != is_safe


@pytest.mark.parametrize("name", ["CLAUDE.md", "a.md", ".claude/commands/go.md"])
@pytest.mark.parametrize(
    ("top", "is_safe"),
    [("Never push.\n\nAsk first.\n\n", False), ("Never push.\n\nNote: ask.\n", False), ("owner: me\n", True)],
)
def test_no_safe_fix_makes_prose_into_frontmatter(check, name, top, is_safe):
    files = {"CLAUDE.md": "@a.md\n", name: f"{HIDDEN}---\n{top}---\nRest.\n"}
    offered = fixes(check(files, "--agent", "claude", "--format", "json"))
    assert [safe for title, safe in offered if title.startswith("Remove the hidden")] == [is_safe]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("top", "is_safe"),
    [
        ("\n---\npaths: src/**\nAlways run the tests.\n", False),
        ("paths: src/**\nNote: always run the tests.\n", False),
        ("\n---\npaths: src/**\n\n# Testing\n\n- Always run the tests.\n\n", False),
        ("\n---\n# Only here.\npaths:\n- src/**\ndescription: For the source.\n", True),
    ],
)
def test_no_safe_fix_of_a_scope_takes_in_the_prose_below_it(check, top, is_safe, line_end):
    files = {".claude/rules/a.md": f"{top}---\nMore\n".replace("\n", line_end).encode(), "src/x.py": ""}
    offered = fixes(check(files, "--agent", "claude", "--format", "json"))
    assert [safe for title, safe in offered if title.startswith("Correct the scope")] == [is_safe]
