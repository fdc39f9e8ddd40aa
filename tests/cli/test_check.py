import os
import re
import subprocess
import sys

import pytest

from agentreads import __version__
from agentreads.rules import RULES
from tests.support.command import COMMAND, agentreads, findings
from tests.support.terminal import on_terminal
from tests.support.trees import Link, skill, write

BROKEN = "@gone.md\n"


def test_text_has_the_place_the_message_the_line_and_the_fix(check):
    result = check({"AGENTS.md": "# Rules\n日本語 @docs/a.md.\n", "docs/a.md": "A\n"}, "--agent", "radian")
    assert result.stdout.splitlines() == [
        'AGENTS.md:2:5: error import-punctuation: @docs/a.md. is not imported by Radian: the final "." is part of the'
        " path. docs/a.md (2 B) is not loaded.",
        "    2 | 日本語 @docs/a.md.",
        "      |        ^^^^^^^^^^^",
        '    fix: Add a space before "."',
        "",
        "1 error in 1 file. 1 fixable with --fix.",
        "Checked for Radian, as named. Name others with --agent, or with agents = [...] in agentreads.toml.",
    ]
    assert (result.returncode, result.stderr) == (1, "")


def test_a_clean_run_says_how_much_it_read(check):
    assert check({}).stdout.startswith("No agent reads a file here.\n")
    assert check({"CLAUDE.md": "@a.md\n", "a.md": "A\n"}).stdout.startswith("No findings in 2 files.\n")


def test_the_user_is_told_once_how_to_name_their_agents(check):
    assert check({"AGENTS.md": BROKEN * 2}).stdout.count("Name yours") == 1
    assert "Name yours" not in check({".radian/": ""}).stdout


def test_hints_are_printed_only_on_request(check):
    files = {"CLAUDE.md": "Ask @alice first.\n"}
    assert "@alice" not in check(files).stdout
    assert "hint import-missing" in check(files, "--hints").stdout


def test_an_excerpt_is_short_and_shows_no_secret_or_control_character(check):
    secret = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"
    output = check({"CLAUDE.md": f"{'word ' * 900}\x1b[2J {secret} @gone.md {'word ' * 900}\n"}).stdout
    assert "file-secret" in output
    assert secret not in output
    assert "\x1b" not in output
    assert max(len(line) for line in output.splitlines() if " | " in line) < 140


def test_colour_is_for_a_terminal_that_wants_it(repo):
    write(repo, {"CLAUDE.md": BROKEN})
    coloured = on_terminal(COMMAND, "check", cwd=repo)
    assert "\x1b[31merror import-missing\x1b[0m" in coloured
    for variables in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
        assert "\x1b" not in on_terminal(COMMAND, "check", cwd=repo, **variables)


def _with_delay(seconds):
    program = f"from agentreads.cli import main, progress; progress.DELAY = {seconds}; main.run()"
    return (sys.executable, "-c", program, "check")


def test_a_long_run_shows_progress_on_a_terminal_and_wipes_it(repo):
    write(repo, {"CLAUDE.md": "Fine.\n"})
    assert re.fullmatch(
        r"(\rChecking: step \d+)+\r {16,}\rNo findings in 1 file.\n.*\n", on_terminal(*_with_delay(0), cwd=repo)
    )
    assert on_terminal(*_with_delay(3600), cwd=repo).startswith("No findings in 1 file.\n")
    assert subprocess.run(_with_delay(0), cwd=repo, capture_output=True).stderr == b""


@pytest.mark.parametrize(
    ("text", "status", "strict_status"),
    [("Fine.\n", 0, 0), ("@docs\n", 0, 0), ("See (@docs/a.md)\n", 0, 1), (BROKEN, 1, 1)],
    ids=["clean", "info", "warning", "error"],
)
def test_exit_codes(check, text, status, strict_status):
    files = {"AGENTS.md": text, "docs/a.md": "A\n"}
    assert check(files, "--agent", "radian").returncode == status
    assert check(files, "--agent", "radian", "--strict").returncode == strict_status


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], "name a command"),
        (["chek"], "chek"),
        (["check", "nowhere"], "nowhere: no such file"),
        (["check", "-"], "--stdin-filename"),
        (["check", "--fast"], "--fast"),
        (["check", "--format", "xml"], "xml"),
        (["check", "--agent", "claud"], "Did you mean `claude`?"),
        (["check", "--home", "nowhere"], "--home nowhere"),
        (["check", "--unsafe-fixes"], "needs --fix"),
        (["check", "--diff", "--format", "json"], "--format json"),
        (["check", "--stdin-filename", "a.md", "."], "no PATH"),
        (["check", "--stdin-filename", "."], "must name a file"),
        (["check", "a\n::error::b"], "a\\n::error::b"),
        (["diff"], "REV"),
        (["explain", "import-mising"], "Did you mean `import-missing`?"),
    ],
)
def test_bad_usage_gets_one_line(repo, arguments, named):
    result = agentreads(*arguments, cwd=repo)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("agentreads: ")
    assert named in line


def test_paths_may_stand_on_both_sides_of_a_flag(found):
    files = {"a/CLAUDE.md": BROKEN, "b/CLAUDE.md": BROKEN, "c/CLAUDE.md": BROKEN}
    assert found(files, "a", "--agent", "claude", "b") == [f"{name}/CLAUDE.md error import-missing" for name in "ab"]


TREE = {
    "CLAUDE.md": "@docs/a.md\n" + BROKEN,
    "docs/a.md": BROKEN,
    "docs/unused.md": BROKEN,
    "pkg/CLAUDE.md": BROKEN,
    "agentreads.toml": 'agents = ["claude"]\nrules.import-needs-approval = "off"\n',
}


@pytest.mark.parametrize(
    ("paths", "reported"),
    [
        ([], ["CLAUDE.md", "docs/a.md", "pkg/CLAUDE.md"]),
        (["pkg"], ["pkg/CLAUDE.md"]),
        (["CLAUDE.md"], ["CLAUDE.md", "docs/a.md"]),
        (["docs/a.md"], ["docs/a.md"]),
        (["docs/unused.md"], []),
        (["pkg", "pkg/CLAUDE.md", "./pkg/"], ["pkg/CLAUDE.md"]),
    ],
)
def test_a_path_gets_its_own_findings_and_those_of_its_imports(found, paths, reported):
    assert found(TREE, *paths) == [f"{path} error import-missing" for path in reported]


def test_a_subfolder_is_checked_with_the_settings_of_its_root(found, repo):
    assert found(TREE, cwd=repo / "pkg") == ["pkg/CLAUDE.md error import-missing"]


def test_a_link_stands_for_its_file(found):
    files = {"AGENTS.md": BROKEN, "CLAUDE.md": Link("AGENTS.md")}
    assert found(files, "CLAUDE.md", "--agent", "claude") == ["AGENTS.md error import-missing"]


def test_what_git_ignores_is_skipped_unless_it_is_loaded_or_named(found):
    files = {".gitignore": "build/\n*.local.md\n", "build/CLAUDE.md": BROKEN, "CLAUDE.local.md": BROKEN}
    assert found(files, "--agent", "claude") == ["CLAUDE.local.md error import-missing"]
    assert found(files, "--agent", "claude", "build") == ["build/CLAUDE.md error import-missing"]


def test_naming_an_ignored_file_does_not_bring_its_neighbours(found):
    files = {".gitignore": "build/\n", "build/CLAUDE.md": BROKEN, "build/below/CLAUDE.md": BROKEN}
    files["build/tool/SKILL.md"] = "No frontmatter.\n"
    assert found(files, ".", "build/CLAUDE.md") == ["build/CLAUDE.md error import-missing"]


def test_a_repository_inside_has_its_own_settings(found):
    files = {"CLAUDE.md": BROKEN, "inner/.git/HEAD": "", "inner/CLAUDE.md": BROKEN}
    files["inner/agentreads.toml"] = 'agents = ["claude"]\nrules.import-missing = "info"\n'
    assert found(files) == ["CLAUDE.md error import-missing", "inner/CLAUDE.md info import-missing"]


def test_outside_a_repository_the_folder_stands_in_for_the_root(tmp_path):
    root = write(tmp_path, {"shared.md": "A\n", "loose/AGENTS.md": "@../shared.md\n"})
    for path in ("loose", root / "loose/AGENTS.md"):
        [finding] = findings(root, path, "--agent", "radian")
        assert finding["code"] == "import-outside-boundary"
        assert "no repository" in finding["message"]


def test_a_published_skill_is_checked_as_if_installed(found):
    assert found({"skills/a/SKILL.md": skill("a", "")}) == ["skills/a/SKILL.md error skill-description-missing"]


def test_only_the_flag_brings_in_a_home_or_the_folders_above(repo, home):
    write(home, {".claude/CLAUDE.md": BROKEN})
    write(repo, {"CLAUDE.md": "Fine.\n", "../CLAUDE.md": BROKEN})
    assert findings(repo, "--agent", "claude") == []
    paths = {finding["path"] for finding in findings(repo, "--agent", "claude", "--home", home)}
    assert paths == {str(home / ".claude/CLAUDE.md"), str(repo.parent / "CLAUDE.md")}


def test_a_plain_check_imports_neither_the_server_nor_what_only_a_flag_needs(check):
    result = check({"CLAUDE.md": BROKEN}, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "agentreads.analysis.check" in modules
    unwanted = {"pygls", "lsprotocol", "watchdog", "asyncio", "subprocess", "agentreads.analysis.fix_rounds"}
    assert modules & unwanted == set()


def test_a_reader_that_leaves_early_causes_no_traceback(repo):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([COMMAND, "check"], cwd=repo, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_standard_input_takes_the_place_of_the_file(check):
    files = {"CLAUDE.md": "Fine.\n", "a.md": BROKEN}
    result = check(files, "--stdin-filename", "CLAUDE.md", input="\n@a.md @b.md\n")
    assert re.findall(r"(?m)^(\S+): error", result.stdout) == ["CLAUDE.md:2:7", "a.md:1:1"]
    assert result.returncode == 1


def test_standard_input_may_be_a_file_in_a_folder_that_is_not_there_yet(check):
    result = check({}, "-", "--stdin-filename", ".claude/skills/a/SKILL.md", input=skill("a", ""))
    assert result.stdout.startswith(".claude/skills/a/SKILL.md:3:1: error skill-description-missing")


def test_explain_lists_the_rules_and_prints_a_manual(repo):
    assert [line.split()[0] for line in agentreads("explain", cwd=repo).stdout.splitlines()] == sorted(RULES)
    manual = agentreads("explain", "import-cycle", cwd=repo).stdout
    assert manual == f"import-cycle (warning)\n\n{RULES['import-cycle'].manual}\n"


def test_version(repo):
    result = agentreads("--version", cwd=repo)
    assert (result.returncode, result.stdout) == (0, f"agentreads {__version__}\n")
