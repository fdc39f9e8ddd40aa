import json
import os
import shutil
import stat
import subprocess

import pytest

from agentreads.files.source import MAX_FILE_SIZE
from tests.support.command import COMMAND, agentreads, findings
from tests.support.git import git
from tests.support.system import not_on_windows
from tests.support.terminal import on_terminal
from tests.support.trees import Link, contents, skill, write

RADIAN = ("--agent", "radian")
STUCK, PARTED = b"See @a.md.\n", b"See @a.md .\n"
ONE_FIX = {"AGENTS.md": STUCK, "a.md": "A\n"}


def test_fixes_go_on_into_the_text_that_now_loads(check, repo):
    result = check({"AGENTS.md": "@a.md. @b.md,\n", "a.md": "(@c.md)\n", "b.md": "B", "c.md": "C"}, "--fix", *RADIAN)
    assert result.stdout.splitlines()[:-1] == [
        'AGENTS.md:1: fixed import-punctuation: Add a space before ","',
        'AGENTS.md:1: fixed import-punctuation: Add a space before "."',
        "a.md:1: fixed import-not-recognized: Add the space",
        "Applied 3 fixes to 2 files.",
        "",
        "No findings in 4 files.",
    ]
    assert (result.returncode, result.stderr) == (0, "")
    assert (repo / "AGENTS.md").read_text() == "@a.md . @b.md ,\n"
    assert (repo / "a.md").read_text() == "( @c.md )\n"


def test_unsafe_fixes_wait_for_their_flag_and_the_exit_code_is_for_what_is_left(check, repo):
    result = check({"AGENTS.md": "@a.md. @biuld.md\n", "a.md": "A", "build.md": "B"}, "--fix", "--format=json", *RADIAN)
    [left] = json.loads(result.stdout)["findings"]
    assert (left["code"], left["range"]["start"]["column"], result.returncode) == ("import-missing", 9, 1)
    assert check({}, "--fix", "--unsafe-fixes", *RADIAN).returncode == 0
    assert (repo / "AGENTS.md").read_text() == "@a.md . @build.md\n"


@pytest.mark.parametrize(("flags", "is_fixed"), [([], False), (["--hints"], True), (["--unsafe-fixes"], True)])
def test_a_hint_is_fixed_only_on_request(check, repo, flags, is_fixed):
    check({".claude/skills/a/SKILL.md": "---\ndescription: Does it.\n---\n"}, "--fix", *flags)
    assert any(finding["fixes"] for finding in findings(repo)) != is_fixed


def test_a_suppressed_finding_is_not_fixed(check, repo):
    text = b"<!-- agentreads-ignore import-punctuation -->\n" + STUCK
    check({**ONE_FIX, "AGENTS.md": text}, "--fix", *RADIAN)
    assert (repo / "AGENTS.md").read_bytes() == text


def test_more_fixes_than_a_file_can_show(check, repo):
    files = {f"{number}.md": f"Text {number}\n" for number in range(450)}
    check({**files, "AGENTS.md": "".join(f"See @{name}.\n" for name in files)}, "--fix", *RADIAN)
    assert (repo / "AGENTS.md").read_text() == "".join(f"See @{name} .\n" for name in files)


def test_a_write_keeps_the_mode_the_links_and_every_other_byte(check, repo):
    around = b"\xef\xbb\xbf# caf\xc3\xa9 \xe9\xf0\x9f \xef\xbf\xbd\r\n\r%s\xff\r\nno line end"
    write(repo, {"real.md": around % STUCK, "GEMINI.md": Link("real.md"), "a.md": "A\n"})
    (repo / "real.md").chmod(0o750)
    before, untouched = contents(repo), (repo / "a.md").stat()
    check({}, "--fix", "--agent", "gemini")
    assert contents(repo) == {**before, "real.md": around % PARTED}
    assert stat.S_IMODE((repo / "real.md").stat().st_mode) == 0o750
    assert (repo / "a.md").stat().st_mtime_ns == untouched.st_mtime_ns


@not_on_windows("a file that is open cannot be replaced there")
def test_a_reader_of_the_old_file_sees_all_of_it(check, repo):
    with open(write(repo, ONE_FIX) / "AGENTS.md", "rb") as old:
        check({}, "--fix", *RADIAN)
        assert (old.read(), (repo / "AGENTS.md").read_bytes()) == (STUCK, PARTED)


def test_quoting_keeps_a_bad_byte_inside_the_value(check, repo):
    path, text = ".claude/skills/a/SKILL.md", b"---\nname: a\ndescription: %s\n---\n"
    check({path: text % b"Caf\xe9: \xef\xbf\xbd"}, "--fix")
    assert (repo / path).read_bytes() == text % b'"Caf\xe9: \xef\xbf\xbd"'


@pytest.mark.parametrize("kind", ["utf-16", "utf-16-le", "too large"])
def test_a_file_that_an_edit_would_spoil_is_offered_no_fix_and_gets_none(check, repo, kind):
    def spoilable(text):
        return text.encode().ljust(MAX_FILE_SIZE + 1) if kind == "too large" else text.encode(kind)

    files = {"CLAUDE.md": spoilable("---\nProse.\n---\nSee @a.md.\n"), "AGENTS.md": "Other text.\n", "a.md": "A"}
    files[".agents/skills/a/SKILL.md"] = spoilable("---\ndescription: Use it: often\n---\n")
    before = contents(write(repo, files))
    result = check({}, "--fix", "--unsafe-fixes", "--format", "json")
    assert contents(repo) == before
    assert [finding["code"] for finding in json.loads(result.stdout)["findings"] if finding["fixes"]] == []


def test_only_the_paths_asked_about_and_their_imports_change(check, repo):
    files = {**ONE_FIX, "pkg/AGENTS.md": "@../b.md.\n", "b.md": STUCK, "other/AGENTS.md": "@../a.md.\n"}
    before = contents(write(repo, files))
    check({}, "--fix", "pkg", *RADIAN)
    assert contents(repo) == {**before, "pkg/AGENTS.md": b"@../b.md .\n", "b.md": PARTED}


def test_a_fix_in_another_file_needs_that_file_to_be_asked_about(check, repo):
    before = contents(write(repo, {"AGENTS.md": "Shared.\n", "CLAUDE.md": "Ours.\n"}))
    check({}, "--fix", "--unsafe-fixes", "AGENTS.md")
    assert contents(repo) == before
    check({"agentreads.toml": 'exclude = ["CLAUDE.md"]\n'}, "--fix", "--unsafe-fixes")
    assert (repo / "CLAUDE.md").read_text() == "Ours.\n"
    check({"agentreads.toml": ""}, "--fix", "--unsafe-fixes")
    assert (repo / "CLAUDE.md").read_text() == "Ours.\n\n@AGENTS.md\n"


def test_nothing_outside_the_project_changes_unless_it_is_named(check, repo, home):
    bad = skill("a", "Use it: often")
    before = contents(write(home, {".claude/skills/a/SKILL.md": bad, "b/SKILL.md": bad}))
    result = check({".claude/skills/b": Link(str(home / "b"))}, "--fix", "--home", home)
    assert contents(home) == before
    assert "b/SKILL.md is left as it was: it is not among the paths to fix" in result.stderr
    check({}, "--fix", home / "b/SKILL.md")
    assert '"Use it: often"' in (home / "b/SKILL.md").read_text()


def test_a_renamed_file_is_then_fixed_too(check, repo):
    result = check({"agents.md": STUCK, "a.md": "A\n"}, "--fix", "agents.md", *RADIAN)
    assert "agents.md:1: fixed file-misnamed: Rename to AGENTS.md" in result.stdout
    assert contents(repo) == {".git/HEAD": b"", "AGENTS.md": PARTED, "a.md": b"A\n"}


def test_a_move_never_overwrites(check, repo):
    check({"agents.md": "One.\n", "Agents.md": "Two.\n"}, "--fix", "--unsafe-fixes", *RADIAN)
    assert sorted(contents(repo).values()) == [b"", b"One.\n", b"Two.\n"]
    assert (repo / "AGENTS.md").exists()


@pytest.mark.parametrize(
    ("agent", "one", "other"),
    [
        ("claude", "claude.md", "Claude.md"),
        ("copilot", ".github/copilot_instructions.md", ".github/copilot-instruction.md"),
        ("copilot", ".github/instructions/a.instruction.md", ".github/instructions/a_instructions.md"),
    ],
)
def test_which_of_two_files_gets_a_name_is_a_guess(check, repo, agent, one, other):
    before = contents(write(repo, {one: "---\napplyTo: '**'\n---\nOne.\n", other: "---\napplyTo: '**'\n---\nTwo.\n"}))
    assert check({}, "--fix", "--agent", agent).stdout.count("warning file-misnamed") == 2
    assert contents(repo) == before
    (repo / other).unlink()
    assert f"{one}:1: fixed file-misnamed" in check({}, "--fix", "--agent", agent).stdout


@pytest.mark.parametrize(
    ("stray", "read_now"), [("claude.md", "AGENTS.md"), ("claude.md", "a/b/AGENTS.md"), ("agents.md", "CLAUDE.md")]
)
def test_no_rename_hides_a_file_that_an_agent_reads(check, repo, stray, read_now):
    before = contents(write(repo, {stray: "One.\n", read_now: "Two.\n"}))
    assert f"would lose {read_now}" in check({}, "--fix", "--unsafe-fixes", "--hints").stdout
    assert contents(repo) == before


def test_an_empty_file_that_one_agent_passes_over_stays_empty(check, repo):
    result = check({"AGENTS.md": "\n", "CLAUDE.md": "Ours.\n", ".radian/": ""}, "--fix", "--unsafe-fixes")
    assert "Delete AGENTS.md." in result.stdout
    assert (repo / "AGENTS.md").read_text() == "\n"


def test_a_skill_is_not_named_back_to_a_name_that_is_taken(check, repo):
    files = {".agents/skills/twin/SKILL.md": skill("twin"), ".gemini/skills/twin/SKILL.md": skill("twin", "Other.")}
    assert check(files, "--fix", "--unsafe-fixes").stderr == ""
    assert sorted((repo / name).read_text().split()[2] for name in files) == ["twin", "twin-2"]
    assert not any(finding["fixes"] for finding in findings(repo))


@pytest.mark.parametrize(
    ("link", "folder"), [({}, "twin-2"), ({".gemini/skills/x": Link("../../.claude/skills/twin")}, "twin")]
)
def test_a_skills_folder_moves_whole_unless_a_link_leads_to_it(check, repo, link, folder):
    files = {".claude/skills/twin/SKILL.md": skill("twin"), "pkg/.claude/skills/twin/SKILL.md": skill("twin", "Other.")}
    check({**files, ".claude/skills/twin/a.bin": b"\0", **link}, "--fix", "--unsafe-fixes", "--agent", "claude")
    assert [path.parent.name for path in repo.glob(".claude/skills/*/a.bin")] == [folder]


def test_a_file_that_cannot_be_written_stops_no_other(check, repo):
    (write(repo, {**ONE_FIX, "pkg/AGENTS.md": STUCK, "pkg/a.md": "A\n"}) / "AGENTS.md").chmod(0o444)
    before = contents(repo)
    result = check({}, "--fix", *RADIAN)
    assert result.stderr == "agentreads: cannot write AGENTS.md: it is read-only\n"
    assert contents(repo) == {**before, "pkg/AGENTS.md": PARTED}
    assert "AGENTS.md:1:5: error import-punctuation" in result.stdout
    assert result.returncode == 1


MIXED = {
    "agents.md": b"\xef\xbb\xbf# caf\xe9\r\nold\rmac\r\n\r\nSee @a.md.",
    "a.md": "A\n",
    'é "q" x/AGENTS.md': "@../a.md,\n",
    ".claude/skills/a/skill.md": skill("a"),
    "pkg/.claude/skills/twin/SKILL.md": skill("twin", "The first."),
    ".claude/skills/twin/SKILL.md": skill("twin", "The second."),
    ".claude/skills/twin/more/data.bin": b"\0\xff",
    ".radian/": "",
}


@pytest.mark.parametrize("tool", ["git", "patch"])
def test_the_diff_writes_nothing_and_applies_to_the_same_result(repo, tmp_path, tool):
    git(write(repo, MIXED), "init")
    before = contents(repo)
    result = subprocess.run([COMMAND, "check", "--diff", "--unsafe-fixes"], cwd=repo, capture_output=True)
    assert contents(repo) == before
    assert (result.returncode, result.stderr) == (1, b"")
    assert result.stdout.count(b"rename from") == 4
    fixed = shutil.copytree(repo, tmp_path / "fixed", symlinks=True)
    agentreads("check", "--fix", "--unsafe-fixes", cwd=fixed)
    if tool == "git":
        git(repo, "apply", input=result.stdout)
    else:
        subprocess.run(["patch", "-p1", "--binary"], cwd=repo, input=result.stdout, check=True, capture_output=True)
    assert contents(repo) == contents(fixed)


def test_the_diff_names_paths_from_the_root_and_is_empty_with_nothing_to_fix(repo):
    write(repo, {"pkg/AGENTS.md": STUCK, "pkg/a.md": "A\n", "clean/AGENTS.md": "Fine.\n"})
    assert agentreads("check", "--diff", *RADIAN, cwd=repo / "pkg").stdout.splitlines() == [
        "diff --git a/pkg/AGENTS.md b/pkg/AGENTS.md",
        "--- a/pkg/AGENTS.md",
        "+++ b/pkg/AGENTS.md",
        "@@ -1 +1 @@",
        "-See @a.md.",
        "+See @a.md .",
    ]
    result = agentreads("check", "--diff", *RADIAN, cwd=repo / "clean")
    assert (result.returncode, result.stdout) == (0, "")


def test_on_a_terminal_the_diff_is_coloured_and_harmless(repo):
    write(repo, {**ONE_FIX, "AGENTS.md": b"\x1b[2J\n" + STUCK})
    output = on_terminal(COMMAND, "check", "--diff", *RADIAN, cwd=repo)
    assert "\x1b[32m+See @a.md .\x1b[0m" in output
    assert "\x1b[2J" not in output


@pytest.mark.parametrize("text", [b"\xef\xbb\xbf\xff\r\n%s", b"%s"])
def test_standard_input_comes_back_fixed_and_no_file_changes(repo, text):
    before = contents(write(repo, {"AGENTS.md": "Saved.\n", "a.md": "@b.md.\n", "b.md": "B\n"}))
    command = [COMMAND, "check", "--fix", "--stdin-filename", "AGENTS.md", *RADIAN]
    result = subprocess.run(command, cwd=repo, input=text % STUCK, capture_output=True)
    assert (result.returncode, result.stdout) == (1, text % PARTED)
    assert b"a.md:1:1: error import-punctuation" in result.stderr
    assert contents(repo) == before


def test_standard_input_with_nothing_to_fix_comes_back_whole(check):
    result = check({}, "--fix", "--stdin-filename", os.path.join("new", "notes.md"), input="Plain.\n")
    assert (result.returncode, result.stdout) == (0, "Plain.\n")
