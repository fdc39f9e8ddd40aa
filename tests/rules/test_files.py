"""The rules about whole context files."""

import os
from pathlib import Path

import pytest

from tests.support.trees import Link, skill, write

TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4"


def lines(kibibytes):
    return ("x" * 1023 + "\n") * kibibytes


def places(check, found):
    return [(Path(each.path).relative_to(check.root).as_posix(), each.code) for each in found]


def test_one_finding_has_each_agents_first_lost_line(check):
    (found,) = check.loud({"AGENTS.md": lines(70)})
    assert (found.code, found.agents, found.span) == ("file-truncated", ("radian", "cast", "codex"), (0, 1023))
    assert [place.span.start // 1024 for place in found.related] == [64, 64, 32]
    assert "Codex stops in line 33, at the limit of 32 KiB: the last 38 KiB never arrive." in found.message


def test_a_cut_inside_an_import_is_reported_on_the_context_file(check):
    (found,) = check.loud({"AGENTS.md": "@big.md\nLast.\n", "big.md": lines(70)}, "radian")
    assert "Radian stops in line 65 of big.md" in found.message
    assert places(check, [found]) == [("AGENTS.md", "file-truncated")]
    assert [(os.path.basename(place.path), place.span.start) for place in found.lost] == [
        ("AGENTS.md", 7),
        ("big.md", 65_536),
    ]


@pytest.mark.parametrize(
    ("size", "codes"),
    [(58_982, []), (58_983, ["file-near-limit"]), (65_536, ["file-near-limit"]), (65_537, ["file-truncated"])],
)
def test_the_edges_of_a_limit(check, size, codes):
    assert [code for code, _ in check.codes({"AGENTS.md": "x" * size}, "radian")] == codes


def test_radian_drops_the_outer_file_and_both_are_told(check):
    found = check.loud({"AGENTS.md": lines(50), "a/AGENTS.md": lines(50), "a/b/AGENTS.md": lines(50)}, "radian")
    assert places(check, found) == [("AGENTS.md", "file-dropped"), ("a/b/AGENTS.md", "file-dropped")]
    assert found[0].message == (
        "Started in a/b, Radian drops this whole file: the files together are over the limit of 128 KiB."
    )


def test_codex_cuts_and_then_drops_the_inner_files(check):
    found = check.loud({"AGENTS.md": lines(20), "a/AGENTS.md": lines(20), "a/b/AGENTS.md": "B.\n"}, "codex")
    assert places(check, found) == [("a/AGENTS.md", "file-truncated"), ("a/b/AGENTS.md", "file-dropped")]


def test_a_teams_own_budget(check):
    files = {"agentreads.toml": "token-budget = 400\n", "AGENTS.md": lines(1), "a/AGENTS.md": lines(1)}
    assert places(check, check.loud(files, "cast")) == [("a/AGENTS.md", "launch-over-budget")]


@pytest.mark.parametrize(
    ("winner", "severity", "fixed"),
    [
        ("Ours.\n", "info", "Ours.\n\n@CLAUDE.md\n"),
        ("See [the rules](CLAUDE.md).", "warning", "See [the rules](CLAUDE.md).\n\n@CLAUDE.md\n"),
    ],
)
def test_a_shadowed_file_is_imported_by_the_winner(check, winner, severity, fixed):
    (found,) = check.loud({"AGENTS.md": winner, "CLAUDE.md": "Theirs.\n"}, "radian")
    assert (places(check, [found]), found.severity.label) == ([("CLAUDE.md", "file-shadowed")], severity)
    assert check.fix(found) == fixed


def test_an_empty_winner_gets_no_import_while_cast_passes_over_it(check):
    (found,) = check.loud({"AGENTS.md": "", "CLAUDE.md": "Theirs.\n"}, "radian cast")
    assert (found.code, found.severity.label, found.fixes) == ("file-shadowed", "error", ())


@pytest.mark.parametrize("loser", [Link("AGENTS.md"), "Ours.\r\n", "@AGENTS.md\n", "See [it](AGENTS.md).\n", ""])
def test_a_link_a_copy_or_a_pointer_loses_nothing(check, loser):
    assert check.run({"AGENTS.md": "Ours.\n", "CLAUDE.md": loser}, "radian cast") == []


def test_a_winner_that_would_make_a_cycle_gets_no_fix(check):
    (found,) = check.loud({"AGENTS.md": "Ours.\n", "CLAUDE.md": "@AGENTS.md\nMore.\n"}, "radian")
    assert (found.code, found.fixes) == ("file-shadowed", ())


def test_claude_md_hides_nested_agents_files(check):
    found = check.loud({"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Root.\n", "web/AGENTS.md": "Web.\n"}, "claude")
    assert places(check, found) == [("CLAUDE.md", "import-needs-approval"), ("web/AGENTS.md", "file-shadowed")]


def test_a_file_that_no_agent_loads_gets_only_the_reason(check):
    assert check.codes({"AGENTS.md": "Ours.\n", "CLAUDE.md": "@gone.md\n"}, "radian") == [("file-shadowed", "info")]


def test_a_refused_link_is_reported_on_the_link(check):
    files = {"CLAUDE.md": "Ours.\n", "AGENTS.md": Link("CLAUDE.md"), "a.md": skill("a")}
    found = check.loud({**files, ".agents/skills/a/SKILL.md": Link("../../../a.md")}, "radian codex")
    assert places(check, found) == [(".agents/skills/a/SKILL.md", "file-symlink"), ("AGENTS.md", "file-symlink")]
    assert found[0].message.startswith("Radian refuses to run this skill: its SKILL.md is a symbolic link. Codex skips")


def test_a_link_that_doubles_a_file(check):
    found = check.loud({"AGENTS.md": "Ours.\n", "a/AGENTS.md": Link("../AGENTS.md")}, "cast")
    assert places(check, found) == [("a/AGENTS.md", "file-repeated")]


def test_broken_links_and_folders_are_unreadable(check):
    files = {"AGENTS.md": Link("gone.md"), "a/AGENTS.md/": "", ".agents/skills/x": Link("gone")}
    assert places(check, check.loud(files, "radian")) == [
        (".agents/skills/x", "file-unreadable"),
        ("AGENTS.md", "file-unreadable"),
        ("a/AGENTS.md", "file-unreadable"),
    ]


def test_bytes_that_are_not_utf8(check):
    files = {
        "AGENTS.md": "Un café.\n".encode("latin-1"),
        "a/AGENTS.md": "@gone.md\n".encode("utf-16"),
        ".agents/skills/b/SKILL.md": skill("b", "Un café.").encode("latin-1"),
        ".agents/skills/c/SKILL.md": skill("c").encode("utf-16"),
    }
    found = check.loud(files, "radian")
    assert {each.code for each in found} == {"file-not-utf8"}
    assert [each.severity.label for each in found] == ["error", "error", "warning", "error"]
    assert found[2].span == (6, 7)


def test_a_flattened_link_becomes_an_import(check):
    (found,) = check.loud({"AGENTS.md": "Ours.\n", "CLAUDE.md": "AGENTS.md"})
    assert (found.code, found.agents) == ("file-flattened-link", ("claude",))
    assert check.fix(found) == "@AGENTS.md"


@pytest.mark.parametrize(
    ("name", "proper"),
    [
        ("agents.md", "AGENTS.md"),
        (".claude/claude.md", ".claude/CLAUDE.md"),
        (".agents/skills/a/skill.md", ".agents/skills/a/SKILL.md"),
        (".claude/rules/a.mdc", ".claude/rules/a.md"),
    ],
)
def test_a_misnamed_file_is_renamed(check, repo, name, proper):
    (found,) = check.loud({name: skill("a")})
    assert (found.code, found.severity.label) == ("file-misnamed", "warning")
    check.fix(found)
    assert (repo / proper).is_file()


def test_names_that_only_look_close_are_silent(check):
    files = {"docs/agents.md": "About agents.\n", "AGENTS.md": "@gemini.md\n", "gemini.md": "About Gemini.\n"}
    assert check.run(files, "radian") == []
    assert check.run({"a/AGENTS.MD": "Fine.\n"}, "radian") == []


def test_a_secret_is_reported_and_never_repeated(check):
    text = f"Use {TOKEN}\nNot ghp_{'x' * 36} or AKIAIOSFODNN7EXAMPLE\n@.env\n@.env.example\n"
    found = check.loud({"AGENTS.md": text, ".env": f"A={TOKEN}\n", ".env.example": "A=\n"}, "radian")
    assert [check.described(each)[2:4] for each in found] == [(TOKEN, "file-secret"), ("@.env", "file-secret")]
    assert not any(TOKEN[4:] in each.message for each in found)


def test_a_secret_in_a_comment_that_is_stripped_is_not_sent(check):
    assert check.loud({"CLAUDE.md": f"Text.\n\n<!-- {TOKEN} -->\n"}, "claude") == []


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("globs: src/**/*.ts", 'globs: src/**/*.ts\npaths:\n  - "src/**/*.ts"'),
        ("path: src/**/*.ts", 'paths:\n  - "src/**/*.ts"'),
        ("paths:\n  - **/*.ts", 'paths:\n  - "**/*.ts"'),
        ("paths:\n  # Front.\n  - **/*.ts # Sources.", '# Front.\n# Sources.\npaths:\n  - "**/*.ts"'),
        ('globs: ["*.ts", "*.js"] # Ours.', 'globs: ["*.ts", "*.js"] # Ours.\npaths:\n  - "*.ts"\n  - "*.js"'),
        ('paths:\n  - "./src/a/**"', 'paths:\n  - "src/a/**"'),
    ],
)
def test_a_rules_scope_is_corrected(check, written, fixed):
    (found,) = check.loud({".claude/rules/a.md": f"---\n{written}\n---\nRule.\n"})
    assert found.code == "rule-scope-ignored"
    assert check.fix(found) == f"---\n{fixed}\n---\nRule.\n"


def test_prose_between_two_rules_is_stripped(check):
    (found,) = check.loud({"CLAUDE.md": "---\nAlways test first.\nNever: push: on Friday\n---\nRest.\n"}, "claude")
    assert found.code == "file-text-stripped"
    assert check.fix(found).startswith("***\nAlways")


def test_radians_own_config(check, home):
    config = '[skills]\ndisabled = ["review", "mine"]\nextra_paths = ["~/gone"]\n'
    write(home, {".radian/config/config.toml": config})
    found = check.loud(None, "radian", home)
    assert [(each.code, each.severity.label, each.span.of(config)) for each in found] == [
        ("agent-config-invalid", "info", "[skills]"),
        ("agent-config-invalid", "warning", '"mine"'),
        ("agent-config-invalid", "warning", '"~/gone"'),
    ]


def test_an_agent_in_use_that_gets_nothing(check):
    files = {"AGENTS.md": "Ours.\n", ".claude/skills/a/SKILL.md": skill("a")}
    assert check.loud(files) == []
    assert places(check, check.loud(None, "gemini")) == [
        (".claude/skills/a/SKILL.md", "file-not-read"),
        ("AGENTS.md", "file-not-read"),
    ]


def test_gemini_cli_puts_an_upper_case_folder_first(check):
    found = check.run({"GEMINI.md": "Root.\n", "Apps/GEMINI.md": "Apps.\n", "web/GEMINI.md": "Web.\n"})
    assert places(check, found) == [("Apps/GEMINI.md", "file-order-reversed")]


def test_a_rule_that_links_out_of_the_project_is_never_on(check, tmp_path):
    write(tmp_path, {"shared.md": "Rule.\n"})
    files = {".claude/rules/a.md": Link("../../../shared.md"), ".claude/rules/b.md": Link("../../b.md"), "b.md": "B.\n"}
    found = check.loud({**files, "web/CLAUDE.md": "Web.\n"}, "claude")
    assert places(check, found) == [(".claude/rules/a.md", "rule-scope-ignored")]


def test_a_subfolder_that_shadows_says_where(check):
    (found,) = check.loud({"AGENTS.md": "Root.\n", "web/CLAUDE.md": "Web.\n"}, "claude")
    assert found.message.startswith("Started in web, Claude Code never reads this file")


@pytest.mark.parametrize("word", ["NaN", "-Infinity"])
def test_a_number_that_only_python_takes_spoils_the_settings(check, word):
    settings = f'{{\n  "model": "{word}",\n  "skillListingBudgetFraction": {word}\n}}\n'
    (found,) = check.loud({".claude/settings.json": settings, "CLAUDE.md": "Text"}, "claude")
    assert f"there is no {word} in JSON" in found.message
    assert check.described(found)[:2] == (".claude/settings.json", 3)
