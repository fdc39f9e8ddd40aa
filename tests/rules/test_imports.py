"""The rules about `@path` tokens."""

import os

import pytest

from tests.rules.fixture import Checker
from tests.support.trees import Link, write

BUILD = {"docs/build.md": "Run make.\n"}


def test_a_path_from_the_root_is_found_in_the_file_that_holds_it(check):
    (found,) = check(
        """
        --- AGENTS.md
        Ask @alice before you change @docs/build.md
        --- docs/build.md
        Then follow @docs/test.md
                    ^^^^^^^^^^^^^ import-missing
        --- docs/test.md
        Run pytest.
        """,
        "radian claude",
    )
    assert found.message == (
        "@docs/test.md is not imported by Radian and Claude Code: paths start from this file, not from the "
        "repository root. docs/test.md (12 B) is not loaded."
    )
    assert [place.message for place in found.related] == ["AGENTS.md imports docs/build.md"]
    assert found.fixes[0].is_safe
    assert check.fix(found) == "Then follow @test.md\n"


def test_a_leading_slash_is_missing_not_outside(check):
    (found,) = check.loud({".claude/CLAUDE.md": "See @/docs/build.md, then go.\n", **BUILD})
    assert (found.code, found.agents) == ("import-missing", ("claude",))
    assert "a leading / starts from the system's root, not from the repository root." in found.message
    assert check.fix(found) == "See @../docs/build.md , then go.\n"


def test_a_slip_gets_the_nearest_name_then_backticks(check):
    (found,) = check.loud({"AGENTS.md": "@docs/biuld.md\n", **BUILD}, "radian")
    assert [(fix.title, fix.is_safe) for fix in found.fixes] == [
        ("Import docs/build.md", False),
        ("Put @docs/biuld.md in backticks", False),
    ]
    assert check.fix(found) == "@docs/build.md\n"


def test_a_numbered_sibling_is_no_slip(check):
    (found,) = check.loud({"AGENTS.md": "@step-2.md\n", "step-1.md": "One.\n"}, "radian")
    assert check.fix(found) == "`@step-2.md`\n"


def test_a_path_with_spaces_is_named_whole(check):
    (found,) = check.loud({"AGENTS.md": "See @my notes.md first.\n", "my notes.md": "N.\n"}, "radian")
    assert "@my notes.md is not imported by Radian: the path ends at the first space." in found.message


@pytest.mark.parametrize(
    "line",
    [
        "@gone",
        "See @./gone now",
        "See @../repo-gone.txt now",
        "See @gone.md.",
        "See @rules/gone.mdc now",
        "See @src/gone.ts now",
        "See @api/gone.py, then",
        "- @docs/*.md",
    ],
)
def test_a_token_that_looks_meant_is_an_error(check, line):
    assert [severity for _, severity in check.codes({"AGENTS.md": f"# Top\n\n{line}\n"}, "radian")] == ["error"]


@pytest.mark.parametrize(
    "line",
    [
        "Ask @alice, or @org/team.",
        "- @alice",
        "Use @types/node and @tanstack/react-query@5.0.1 here",
        "Extend @vue/tsconfig/tsconfig.json here",
        "Import from @/components/ui or @/lib/utils.ts or @/ itself",
        "Use @/lib and @/dev here",
        "Mark it @pytest.mark.slow or @Override",
        "@<name>.md",
        "@{dir}/a.md",
        "@specs/YYYY-MM-DD/spec.md",
        "Write @path/to/file.md here",
        "    @gone.md",
        "<!-- @gone.md -->",
        "Mail a@b.md, or use @ alone",
        "@Transactionalを必ず付けること。",
        "@types/nodeを使う。",
        "@田中さんに確認してください。",
        "Use @components/Button.tsx and @/robots.txt here",
    ],
)
@pytest.mark.parametrize("agent", ["radian", "claude", "cast"])
def test_what_is_no_import_is_at_most_a_hint(check, line, agent):
    assert check.loud({"AGENTS.md": f"# Top\n\n{line}\n"}, agent) == []


def test_noise_is_one_hint_with_no_fix(check):
    (found,) = check.run({"AGENTS.md": "Ask @alice now.\n"})
    assert (found.code, found.severity.label, found.fixes) == ("import-missing", "hint", ())
    assert found.agents == ("radian", "claude")


@pytest.mark.parametrize("tail", [".", ",", ").", ":", "'s", "。", "を参照", "#setup", "...", "**"])
def test_text_that_clings_to_a_path_is_parted_from_it(check, tail):
    (found,) = check.loud({"AGENTS.md": f"See @docs/build.md{tail}\n", **BUILD}, "radian")
    assert found.code == "import-punctuation"
    assert check.fix(found) == f"See @docs/build.md {tail}\n"


def test_another_extension_is_not_punctuation(check):
    assert check.codes({"AGENTS.md": "@docs/build.md.bak\n", **BUILD}, "radian") == [("import-missing", "error")]


def test_punctuation_hits_only_the_agents_that_keep_it(check):
    (found,) = check.loud({"CLAUDE.md": "See @docs/build.md.\n", "GEMINI.md": Link("CLAUDE.md"), **BUILD})
    assert found.message == (
        '@docs/build.md. is not imported by Gemini CLI and Radian: the final "." is part of the path. '
        "docs/build.md (10 B) is not loaded."
    )


@pytest.mark.parametrize(
    ("agent", "line", "fixed"),
    [
        ("radian", "(@docs/build.md)", "( @docs/build.md )"),
        ("radian", "**@docs/build.md**", "@docs/build.md"),
        ("radian", "\ufeff@docs/build.md", "\ufeff @docs/build.md"),
        ("claude", "詳細は@docs/build.md", "詳細は @docs/build.md"),
        ("claude", "See @data.json.", "See @data.json ."),
        ("gemini", "@1st.md", "@./1st.md"),
    ],
)
def test_a_token_that_is_not_seen_gets_its_space(check, agent, line, fixed):
    name = "GEMINI.md" if agent == "gemini" else "CLAUDE.md"
    (found,) = check.loud({name: f"{line}\n", "data.json": "{}", "1st.md": "One.\n", **BUILD}, agent)
    assert (found.code, found.severity.label) == ("import-not-recognized", "warning")
    assert check.fix(found) == f"{fixed}\n"


def test_a_block_of_html_hides_an_import_from_claude_code(check):
    (found,) = check.loud({"CLAUDE.md": "<details>\n@docs/build.md\n</details>\n", **BUILD}, "claude")
    assert (found.code, found.fixes) == ("import-not-recognized", ())
    assert "block of HTML" in found.message


def test_deliberate_code_and_unseen_words_that_name_no_file_are_silent(check):
    text = "`@docs/build.md` (@gone.md) \\@docs/build.md (@alice)\n\n```\n@docs/build.md\n```\n"
    assert check.run({"AGENTS.md": text, "GEMINI.md": text, "alice": "", **BUILD}) == []


def test_an_unclosed_fence_is_closed_before_the_import(check):
    (found,) = check(
        """
        --- AGENTS.md
        ```sh
        make

        Then read
        @docs/build.md
        ^^^^^^^^^^^^^^ import-in-code
        """,
        "radian claude",
        more=BUILD,
    )
    assert "Radian and Claude Code take @docs/build.md for code: the fence on line 1 is never closed." in found.message
    assert check.fix(found) == "```sh\nmake\n```\n\nThen read\n@docs/build.md\n"


@pytest.mark.parametrize(
    ("agent", "name", "text", "fixed"),
    [
        ("radian", "AGENTS.md", "Run `make then @docs/build.md\n", "Run `make` then @docs/build.md\n"),
        ("gemini", "GEMINI.md", "Run make`.\n\n@docs/build.md\n\n`a`\n", "Run `make`.\n\n@docs/build.md\n\n`a`\n"),
    ],
)
def test_a_stray_backtick_is_closed(check, agent, name, text, fixed):
    (found,) = check.loud({name: text, **BUILD}, agent)
    assert found.code == "import-in-code"
    assert check.fix(found) == fixed


def test_a_nested_fence_turns_radian_inside_out(check):
    (found,) = check.loud({"AGENTS.md": "````\n```\n````\n\n@docs/build.md\n", **BUILD}, "radian claude")
    assert (found.code, found.agents) == ("import-in-code", ("radian",))


def test_every_way_out_of_the_boundary(check, tmp_path):
    write(tmp_path, {"out/a.md": "Outside.\n"})
    check(
        """
        --- AGENTS.md
        @../out/a.md
        ^^^^^^^^^^^^ import-outside-boundary
        @../gone.md
        ^^^^^^^^^^^ import-outside-boundary
        See @~/notes.md now
            ^^^^^^^^^^^ import-outside-boundary
        See @/etc/hosts now
            ^^^^^^^^^^^ import-outside-boundary
        @linked/a.md
        ^^^^^^^^^^^^ import-outside-boundary
        --- linked -> ../out
        --- GEMINI.md -> AGENTS.md
        """,
        "radian gemini",
    )
    assert {found.agents for found in check.loud(None, "radian gemini")} == {("radian", "gemini")}


def test_outside_a_repository_the_message_says_so(tmp_path):
    folder = write(tmp_path / "plain", {"AGENTS.md": "@../a.md\n"})
    (found,) = Checker(folder).loud(None, "radian")
    assert "there is no repository" in found.message


def test_no_fix_breaks_an_import_that_another_agent_loads(check, repo):
    # Claude Code starts from the real file's folder, and Gemini CLI from the link's.
    files = {"CLAUDE.md": "@alias.md\n", "GEMINI.md": "@alias.md\n", "alias.md": Link("sub/real.md")}
    write(repo, {**files, "sub/real.md": "@../docs/build.md\n", **BUILD})

    (found,) = [found for found in check.loud(None, "claude gemini") if found.path.endswith("real.md")]

    assert (found.code, found.agents, found.fixes) == ("import-outside-boundary", ("gemini",), ())


def test_claude_code_asks_once_a_file(check):
    (found,) = check.loud({"CLAUDE.md": "@docs/build.md\n@a.md\n", "a.md": "A.\n", "web/CLAUDE.md": "W.\n", **BUILD})[
        :1
    ]
    assert check.codes(None, "claude") == [("import-needs-approval", "info")]
    assert found.message.startswith("Started in a subfolder, Claude Code loads @docs/build.md only once")


def test_a_linked_target_becomes_the_real_path(check):
    (found,) = check.loud({"AGENTS.md": "@link.md\n", "link.md": Link("docs/build.md"), **BUILD}, "radian claude")
    assert (found.code, found.agents) == ("import-symlink", ("radian",))
    assert check.fix(found) == "@docs/build.md\n"


def test_a_cycle_is_one_finding_on_the_token_that_closes_it(check):
    (found,) = check(
        """
        --- AGENTS.md
        @a.md
        --- GEMINI.md -> AGENTS.md
        --- a.md
        A.
        @AGENTS.md
        ^^^^^^^^^^ import-cycle
        """,
        "radian claude gemini",
    )
    assert "Radian, Claude Code and Gemini CLI: AGENTS.md → a.md → AGENTS.md" in found.message
    assert len(found.related) == 1
    assert check.fix(found) == "A.\n"


def test_each_agent_has_its_own_depth(check):
    chain = {f"{level}.md": f"Level {level}, @alice.\n@./{level + 1}.md\n" for level in range(1, 7)}
    files = {"AGENTS.md": "@./1.md\n", "GEMINI.md": "@./1.md\n", **chain, "7.md": "End.\n"}
    found = [f for f in check.loud(files, "radian claude gemini") if f.code == "import-too-deep"]
    assert [(os.path.basename(f.path), f.agents, len(f.related)) for f in found] == [
        ("4.md", ("radian", "claude"), 4),
        ("5.md", ("gemini",), 5),
    ]


def test_targets_that_are_no_text_files(check, repo):
    os.mkfifo(repo / "pipe.md")
    check(
        """
        --- CLAUDE.md
        @pipe.md
        ^^^^^^^^ import-unreadable
        @logo.png
        ^^^^^^^^^ import-unreadable
        See @docs/ too
            ^^^^^^ import-directory
        --- logo.png
        """,
        "claude",
        more=BUILD,
    )
    assert "See `@docs/` too" in check.fix(check.loud(None, "claude")[-1])


def test_a_file_pasted_twice_in_one_file_or_one_launch(check):
    check(
        """
        --- AGENTS.md
        @a.md
        @docs/build.md
        ^^^^^^^^^^^^^^ import-repeated
        --- a.md
        @docs/build.md
        --- web/AGENTS.md
        @../a.md
        ^^^^^^^^ import-repeated
        """,
        "radian",
        more=BUILD,
    )
    assert "import-repeated" not in dict(check.codes(None, "claude"))


def test_gemini_cli_rewrites_what_others_leave(check):
    found = check(
        """
        --- GEMINI.md
        Use @types/node, and ask @alice's team.
            ^^^^^^^^^^^^ import-accidental
                                 ^^^^^^^^ import-accidental
        ~~~python
        @dataclass
        ^^^^^^^^^^ import-accidental
        ~~~
        """
    )
    assert found[2].fixes == ()
    check.fix(found[1])
    assert check.fix(found[0]).startswith("Use `@types/node`, and ask `@alice`'s team.\n")


def test_an_agent_without_imports_says_so_once_on_a_free_token(check):
    files = {"AGENTS.md": "@gone.md\n@docs/build.md\n@a.md\n", "a.md": "A.\n", **BUILD}
    _, found = check.loud(files)
    assert check.described(found)[1:] == (2, "@docs/build.md", "import-unsupported", "info")
    assert found.agents == ("cast", "codex")
    assert check.codes(None, "cast") == [("import-unsupported", "warning")]


def test_an_import_in_a_comment_is_told_of(check):
    (found,) = check.loud({"AGENTS.md": "<!-- @docs/build.md -->\n", **BUILD})
    assert (found.code, found.agents) == ("import-unintended", ("radian",))


def test_imports_past_a_cut_are_still_checked(check):
    codes = check.codes({"AGENTS.md": "x" * 70_000 + "\n@gone.md\n"}, "radian")
    assert codes == [("file-truncated", "error"), ("import-missing", "error")]


def test_words_that_only_happen_to_match_a_file_or_folder_are_quiet(check):
    text = "Ask @dev, tag it @internal, never read (@.env) or @.env. Run curl -F file=@../data.json now\n"
    files = {"dev": "", "data.json": "{}", "pkg/dev": "", "pkg/.env": "A=1\n", "pkg/internal/": ""}
    assert check.loud({**files, "pkg/AGENTS.md": text, "web/AGENTS.md": "Ask @dev now\n"}) == []


def test_imported_code_is_never_edited_and_its_decorators_are_no_imports(check):
    code = '@dataclass\nclass A: ...\n\n@app.route("/", x=1)\ndef f(): "@a.md"  # see @a.md.\n'
    files = {"CLAUDE.md": "@m.py\n", "GEMINI.md": "@m.py\n", "m.py": code, "a.md": "A.\n"}
    assert check.loud(files, "claude") == []
    found = check.loud(None, "gemini")
    assert [each.code for each in found] == ["import-accidental", "import-accidental", "import-punctuation"]
    assert [fix for each in found for fix in each.fixes] == []


@pytest.mark.parametrize(
    ("line", "fixed"),
    [
        ("[by @bob](https://a.test)", "[by `@bob`](https://a.test)"),
        ("Say <b>ask @al</b>", "Say <b>ask `@al`</b>"),
        ('Use @Value("${a b}")', 'Use `@Value`("${a b}")'),
        ("Use @Injectable() here", "Use `@Injectable()` here"),
        ("| a | @bob|", "| a | `@bob`|"),
        ("@Transactionalを付けること", "`@Transactional`を付けること"),
    ],
)
def test_backticks_go_around_the_name_alone(check, line, fixed):
    (found,) = check.loud({"GEMINI.md": f"{line}\n"})
    assert check.fix(found) == f"{fixed}\n"


def test_without_a_repository_no_fix_leads_out_of_the_boundary(tmp_path):
    folder = write(tmp_path / "plain", {"p/AGENTS.md": "@docs/build.md\n", **BUILD})
    (found,) = Checker(folder).loud(None, "radian")
    assert (found.code, found.fixes) == ("import-missing", ())
    assert "there is no repository" in found.message
