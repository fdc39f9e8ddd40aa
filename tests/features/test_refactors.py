"""Extracting and inlining text, what that does beyond the file, and what the title says that it costs."""

import pytest

from agentreads.model.finding import Withheld
from tests.support.system import need_exact_case
from tests.support.trees import Link, skill, write

FILLER = "".join(f"Rule {number} of many.\n" for number in range(2000))  # 37 KiB
TEXT = "Intro.\n\n## Build\nMake.\n"


def titles(writer, needle):
    """Of the refactors that can be run."""
    return [offer.title for offer in writer.refactors(needle) if not isinstance(offer, Withheld)]


def refactor(writer, needle, title):
    (fix,) = [offer for offer in writer.refactors(needle) if offer.title == title]
    return writer.run(fix)


def test_extracting_moves_a_section_with_its_subsections_and_rebases_it(repo, author):
    section = "## 😀 Unit tests\r\n\r\n@a.md\r\n### Why\r\n[docs/b.md](docs/b.md) `./run`\r\n```\r\n# no\r\n```"
    files = {"AGENTS.md": f"\ufeff{section}\r\n\r\n## Next\r\n", "a.md": "A", "docs/b.md": "B", "run": ""}

    text = refactor(author(files, "radian"), "Unit", 'Extract "😀 Unit tests" into docs/unit-tests.md')

    assert text == "\ufeff\r\n@docs/unit-tests.md\r\n\r\n## Next\r\n"
    expected = section.replace("@a", "@../a").replace("(docs/b", "(b") + "\r\n"
    assert (repo / "docs/unit-tests.md").read_bytes().decode() == expected


def test_the_title_names_the_agents_without_imports(author):
    found = titles(author({"AGENTS.md": "Intro.\n\n## Build\nMake.\n"}), "## Build")
    assert found == ['Extract "Build" into build.md (cast and Codex would lose text)']


@pytest.mark.parametrize(
    ("files", "cost"),
    [
        pytest.param({"CLAUDE.md": TEXT}, "", id="only one that is not in use would lose"),
        pytest.param({"AGENTS.md": TEXT, ".codex/config.toml": ""}, " (Codex would lose text)", id="in use"),
        pytest.param({"AGENTS.md": TEXT, "CLAUDE.md": "@AGENTS.md\n"}, " (other agents would lose text)", id="likely"),
    ],
)
def test_the_title_names_only_agents_in_use(author, files, cost):
    assert titles(author(files), "## Build") == [f'Extract "Build" into build.md{cost}']


def test_the_title_tells_of_an_import_that_would_go_too_deep(author):
    chain = {"1.md": "@2.md\n", "2.md": "@3.md\n", "3.md": "@4.md\n", "4.md": "Deep.\n"}
    found = titles(author({"AGENTS.md": "Intro.\n\n## All\n@1.md\n", **chain}, "radian"), "## All")
    assert found == ['Extract "All" into all.md (Radian would lose 4.md)']


def test_the_new_file_is_none_that_exists_or_loads_by_itself(author):
    files = {".claude/rules/a.md": "Intro.\n# Claude\nC.\n# Build\nB.\n", ".claude/Build.md": ""}
    writer = author(files, "claude")

    assert titles(writer, "# Claude") == ['Extract "Claude" into .claude/claude-2.md']
    assert titles(writer, "# Build") == ['Extract "Build" into .claude/build-2.md']


def test_the_new_file_is_no_device_on_windows(author):
    assert titles(author({"CLAUDE.md": "Intro.\n# AUX\nA.\n"}, "claude"), "# AUX") == ['Extract "AUX" into aux-2.md']


def test_where_extracting_is_offered(author):
    files = {"AGENTS.md": "# All\nIntro.\n## Empty\n## Build\nMake.\n"}
    writer = author(files, "radian")

    assert titles(writer, "# All") == titles(writer, "## Empty") == []
    assert titles(writer, "Make") == ['Extract "Build" into build.md']
    assert titles(author(files, "codex"), "## Build") == []
    assert titles(author({"README.md": files["AGENTS.md"]}), "## Build") == []


def test_inlining_rebases_and_keeps_the_line_ends(author):
    inner = "\ufeff---\ntitle: A\n---\n# A\n@b.md [top](../top.md)\n"
    files = {"AGENTS.md": "😀\r\n@docs/a.md\r\nEnd.\r\n", "docs/a.md": inner, "docs/b.md": "B.\n", "top.md": ""}

    text = refactor(author(files), "@docs", "Inline docs/a.md without its frontmatter")

    assert text == "😀\r\n\r\n# A\r\n@docs/b.md [top](top.md)\r\n\r\nEnd.\r\n"


@pytest.mark.parametrize(
    ("text", "inner", "expected"),
    [
        ("Use @a.md here.\n", "tabs\n", "Use tabs here.\n"),
        ("Use @a.md here.\n", "bin/go.sh\n", "Use bin/go.sh here.\n"),
        ("See @a.md for\nmore.\n# B\n", "# A\nText.\n", "See a.md for\nmore.\n\n# A\nText.\n\n# B\n"),
        ("- One @a.md\n- Two\n\nEnd.\n", "x\ny\n", "- One a.md\n- Two\n\nx\ny\n\nEnd.\n"),
        ("See @a.md", "x\ny\n", "See a.md\n\nx\ny"),
    ],
)
def test_inlining_leaves_a_sentence_or_a_list_whole(author, text, inner, expected):
    assert refactor(author({"AGENTS.md": text, "a.md": inner}), "@a", "Inline a.md") == expected


def test_inlining_tells_who_would_be_pushed_past_their_limit(author):
    found = titles(author({"AGENTS.md": "@big.md\n\nThe last rule.\n", "big.md": FILLER}), "@big")
    assert found == ["Inline big.md (Codex would lose text)"]


def test_only_prose_that_loads_is_inlined(author, tmp_path):
    write(tmp_path, {"private.md": "Private.\n"})
    writer = author({"AGENTS.md": "@../private.md\n@.env\n@a.json\n@gone.md\n", ".env": "A=b\n", "a.json": "{}"})

    assert [titles(writer, needle) for needle in ("@../", "@.env", "@a.json", "@gone")] == [[]] * 4


def test_a_file_over_budget_can_move_a_section_into_a_skill(repo, author):
    files = {"AGENTS.md": f'# Top\n\n## Releases: "how"\n[a](a.md)\n### Tags\n{FILLER}\n## End\nLast.\n', "a.md": ""}
    writer = author(files, "radian", "codex")
    new = repo / ".agents/skills/releases-how/SKILL.md"

    text = refactor(writer, "## Rel", 'Move "Releases: "how"" into the skill .agents/skills/releases-how')

    link = "See [the releases-how skill](.agents/skills/releases-how/SKILL.md)."
    assert text == f'# Top\n\n## Releases: "how"\n\n{link}\n\n## End\nLast.\n'
    assert f'It covers Tags."\n---\n\n## Releases: "how"\n[a](../../../a.md)\n### Tags\n{FILLER}' in new.read_text()
    assert writer.loud_codes() == []
    assert not any("skill" in title for title in titles(writer, "## End"))
    assert writer.open(new).findings() == []


def test_the_title_names_the_agents_that_would_not_find_the_skill(author):
    found = titles(author({"AGENTS.md": f"Intro.\n## Big\n{FILLER}"}), "## Big")
    assert found[1] == 'Move "Big" into the skill .agents/skills/big (cast and Claude Code would lose text)'


def test_a_second_root_is_offered_where_the_agent_over_budget_is_not_the_one_in_use(author):
    found = titles(author({"AGENTS.md": f"Intro.\n## Big\n{FILLER}", "CLAUDE.md": "@AGENTS.md\n"}), "## Big")
    assert found[1:] == [
        'Move "Big" into the skill .claude/skills/big (other agents would lose text)',
        'Move "Big" into the skill .agents/skills/big (Claude Code would lose text)',
    ]


def test_a_skill_is_not_taken_apart_even_if_it_is_imported(author):
    files = {"s/SKILL.md": skill("s", body="Intro.\n## Build\nMake.\n"), "GEMINI.md": "@s/SKILL.md\n"}
    assert titles(author(files), "## Build") == []


def test_a_teams_own_budget_counts_too(author):
    found = titles(author({"CLAUDE.md": f"Intro.\n## Big\n{FILLER}"}, "claude", token_budget=1000), "## Big")
    assert found[1] == 'Move "Big" into the skill .claude/skills/big'


def moved(repo, author, files, new="build.md"):
    writer = author(files, "radian")
    (fix,) = writer.refactors("## Build")
    assert "would" not in fix.title
    return writer.run(fix), (repo / new).read_bytes().decode()


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "left", "taken"),
    [
        (
            "[a]\n\n## Build\n[x][A] [b][] `[c]`\n\n## End\n[c]\n\n[a]: //a\n[b]: //b 'B'\n[c]: //c\n",
            "[a]\n\n@build.md\n\n## End\n[c]\n\n[a]: //a\n[c]: //c\n",
            "## Build\n[x][A] [b][] `[c]`\n\n[a]: //a\n[b]: //b 'B'\n",
        ),
        (
            "[a] [b]\n## Build\n[a]\n\n[a]: //a\n[b]: //b\n## End\n",
            "[a] [b]\n@build.md\n\n[a]: //a\n[b]: //b\n\n## End\n",
            "## Build\n[a]\n\n[a]: //a\n",
        ),
        (
            "## Build\nA[^1][^2]\n\n## End\nB[^2]\n\n[^1]: See [a]\n  now.\n\n    More.\n[^2]: Two.\n\n[a]: //a\n",
            "@build.md\n\n## End\nB[^2]\n\n[^2]: Two.\n",
            "## Build\nA[^1][^2]\n\n[a]: //a\n\n[^1]: See [a]\n  now.\n\n    More.\n\n[^2]: Two.\n",
        ),
        (
            "## Build\n[![b][i]][u]\n\n## End\n\n[i]: //i\n[u]: #end\n",
            "@build.md\n\n## End\n",
            "## Build\n[![b][i]][u]\n\n[i]: //i\n[u]: AGENTS.md#end\n",
        ),
        (
            "[1](#build) [2](#notes) [3](#notes-1)\n## Build\n[4](#notes) [5](#notes-1)\n### Notes\n## Notes\n",
            "[1](build.md#build) [2](build.md#notes) [3](#notes)\n@build.md\n## Notes\n",
            "## Build\n[4](#notes) [5](AGENTS.md#notes)\n### Notes\n",
        ),
        (
            '<a href="#x">1</a> [2](#caf%C3%A9-a_b)\n## Build\n<a id="x"></a>\n### *Café*, `a_b`\n',
            '<a href="build.md#x">1</a> [2](build.md#caf%C3%A9-a_b)\n@build.md\n',
            '## Build\n<a id="x"></a>\n### *Café*, `a_b`\n',
        ),
    ],
    ids=["definitions outside", "definitions inside", "footnotes", "badge", "repeated headings", "html"],
)
def test_extracting_keeps_references_and_anchors(repo, author, text, left, taken, end):
    after = moved(repo, author, {"AGENTS.md": text.replace("\n", end)})
    assert after == (left.replace("\n", end), taken.replace("\n", end))


def test_links_from_other_files_and_images_follow_an_extracted_section(repo, author):
    files = {
        "AGENTS.md": '# Top\n## Build\n<img src="a.png"> [a]\n## End\n\n[a]: a.png\n',
        "web/AGENTS.md": "[1](../AGENTS.md#build) [2](/AGENTS.md#build) [3](../AGENTS.md#end) [4](#build)\n",
        "a.png": "",
        "docs/x.md": "",
    }

    _, taken = moved(repo, author, files, new="docs/build.md")

    assert taken == '## Build\n<img src="../a.png"> [a]\n\n[a]: ../a.png\n'
    links = "[1](../docs/build.md#build) [2](/docs/build.md#build) [3](../AGENTS.md#end) [4](#build)\n"
    assert (repo / "web/AGENTS.md").read_text() == links


def test_inlining_keeps_labels_and_anchors_apart(author):
    inner = "# Notes\n[1](#notes) [a] [x][a] [^1] <img src='i.png'>\n\n[a]: //inner\n\n[^1]: Inner.\n"
    outer = "# Notes\n[a] [^1]\n\n[a]: //outer\n\n[^1]: Outer.\n"
    files = {"AGENTS.md": f"[0](#notes)\n\n@d/a.md\n\n{outer}", "d/a.md": inner, "d/i.png": ""}

    text = refactor(author(files, "radian"), "@d", "Inline d/a.md")

    inlined = "# Notes\n[1](#notes) [a][a-2] [x][a-2] [^1-2] <img src='d/i.png'>\n\n[a-2]: //inner\n\n[^1-2]: Inner.\n"
    assert text == f"[0](#notes-1)\n\n{inlined}\n{outer}"


@pytest.mark.parametrize(
    ("ignored", "place"),
    [("CLAUDE.local.md", None), ("*.local.md", "docs/big.local.md"), ("/*.local.md", "big.local.md")],
)
def test_private_text_stays_where_git_ignores_it(author, ignored, place):
    files = {"CLAUDE.local.md": f"Intro.\n## Big\n{FILLER}", ".gitignore": f"{ignored}\n", "docs/a.md": ""}
    found = titles(author(files, "claude", token_budget=1000), "## Big")
    assert found == ([f'Extract "Big" into {place}'] if place else [])


def test_an_ignored_file_is_inlined_only_into_another(author):
    files = {".gitignore": "*.local.md\nprivate/\n", "private/a.md": "Mine.\n"}
    assert titles(author({"CLAUDE.local.md": "@private/a.md\n", **files}, "claude"), "@") == ["Inline private/a.md"]
    assert titles(author({"CLAUDE.md": "@private/a.md\n", **files}, "claude"), "@") == []


def test_no_skill_goes_into_a_folder_whose_name_another_has_in_another_case(author):
    need_exact_case()
    files = {"AGENTS.md": f"Intro.\n## Big\n{FILLER}", ".agents/Skills/notes.txt": ""}
    assert titles(author(files, "codex"), "## Big") == []


def test_the_folder_that_an_undo_leaves_is_used_again(repo, author):
    (repo / ".agents/skills/big").mkdir(parents=True)
    found = titles(author({"AGENTS.md": f"Intro.\n## Big\n{FILLER}"}, "codex"), "## Big")
    assert found == ['Move "Big" into the skill .agents/skills/big']


def test_a_section_that_is_like_another_is_no_repeat(author):
    rule = "Run the linter and then all of the tests before you push.\n"
    found = titles(author({"AGENTS.md": f"## Web\n{rule}## Build\n{rule}"}, "radian"), "## Build")
    assert found == ['Extract "Build" into build.md']


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md", "CL%41UDE.md"])
def test_a_readmes_link_follows_an_extracted_heading(repo, author, name):
    files = {"CLAUDE.md": TEXT, "AGENTS.md": Link("CLAUDE.md"), "README.md": f"[a]({name}#build) [b]({name})\n"}

    refactor(author(files, "claude"), "## Build", 'Extract "Build" into build.md')

    assert (repo / "README.md").read_text() == f"[a](build.md#build) [b]({name})\n"


@pytest.mark.parametrize(("start", "mode"), [(b"caf\xe9", 0o644), (b"Read", 0o444)])
def test_a_link_that_cannot_follow_is_in_the_title(repo, author, start, mode):
    data = start + b" [a](CLAUDE.md#build)\n"
    writer = author({"CLAUDE.md": TEXT, "README.md": data}, "claude")
    (repo / "README.md").chmod(mode)

    refactor(writer, "## Build", 'Extract "Build" into build.md (it would break a link in README.md)')

    assert (repo / "README.md").read_bytes() == data


def test_text_gains_no_meaning_in_a_skill(repo, author):
    body = 'Say !`make` for $5.\n```\nrm "$1" $ARGUMENTS\n```\n`ship !` or `a`, x=!`b`, $10, US$5 and \\$1.\n'
    writer = author({"CLAUDE.md": f"Intro.\n\n## Build\n{body}"}, "claude", token_budget=1)

    refactor(writer, "## Build", 'Move "Build" into the skill .claude/skills/build')

    escaped = body.replace("Say !", "Say \\!").replace(" $5", " \\$5").replace('"$1" $', '"\\$1" \\$')
    assert (repo / ".claude/skills/build/SKILL.md").read_text().endswith(escaped)


def test_an_import_becomes_an_attachment_that_is_found(repo, author):
    files = {"CLAUDE.md": "Intro.\n\n## Build\nSee @docs/a.md now.\n", "docs/a.md": "Run the linter first.\n"}

    refactor(author(files, "claude", token_budget=1), "## Build", 'Move "Build" into the skill .claude/skills/build')

    assert (repo / ".claude/skills/build/SKILL.md").read_text().endswith("See @docs/a.md now.\n")


def test_the_title_tells_what_no_escape_can_prevent(author):
    costs = {
        "```!\nmake\n```": 'run "make" as a command',
        "```\n!`make clean`\n```": 'run "make clean" as a command',
        "In ${CLAUDE_PROJECT_DIR}.": "replace ${CLAUDE_PROJECT_DIR} with its value",
        "```\n@a.txt\n```": "attach a.txt",
    }
    text = "Intro.\n" + "".join(f"\n## S{number}\n{body}\n" for number, body in enumerate(costs))
    writer = author({"CLAUDE.md": text, "a.txt": "A\n"}, "claude", token_budget=1)

    for number, cost in enumerate(costs.values()):
        assert titles(writer, f"## S{number}")[-1].endswith(f"skills/s{number} (Claude Code would {cost})")


@pytest.mark.parametrize(
    ("files", "needle", "reason"),
    [
        ({"CLAUDE.local.md": TEXT, ".gitignore": "CLAUDE.local.md\n"}, "## Build", "have it ignore *.local.md"),
        ({"CLAUDE.md": "@mine.md\n", "mine.md": "M", ".gitignore": "mine.md\n"}, "@", "would see its text here"),
    ],
)
def test_a_refactor_that_would_show_private_text_says_so(author, files, needle, reason):
    (offer,) = author(files, "claude").refactors(needle)
    assert isinstance(offer, Withheld)
    assert offer.reason.endswith(reason)
