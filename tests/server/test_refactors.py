"""Refactors through the real server."""

import pytest

from tests.support.client import CAN_MOVE_FILES, loud_codes
from tests.support.trees import skill, write

FILLER = "".join(f"Rule {number} of many.\n" for number in range(2000))  # 37 KiB


class Author:
    def __init__(self, client, path):
        self.client, self.path = client, path
        client.open(path)

    def actions(self, needle, only=None):
        return [each for each in self.client.actions(self.path, needle, only) if each["kind"].startswith("refactor")]

    def titles(self, needle, only=None):
        return [action["title"] for action in self.actions(needle, only)]

    def run(self, needle, title):
        (action,) = [action for action in self.actions(needle) if action["title"] == title]
        self.client.apply(action["edit"])
        return self.client.text(self.path)


@pytest.fixture
def author(repo, editor):
    """Opens the first file."""

    def start(files, *agents, capabilities=CAN_MOVE_FILES, **settings):
        options = {"agents": list(agents), **settings}
        return Author(editor(write(repo, files), capabilities=capabilities, options=options), repo / next(iter(files)))

    return start


def test_extracting_moves_a_section_with_its_subsections_and_rebases_it(repo, author):
    section = "## 😀 Unit tests\r\n\r\n@a.md\r\n### Why\r\n[docs/b.md](docs/b.md) `./run`\r\n```\r\n# no\r\n```"
    files = {"AGENTS.md": f"\ufeff{section}\r\n\r\n## Next\r\n", "a.md": "A", "docs/b.md": "B", "run": ""}

    text = author(files, "radian").run("Unit", 'Extract "😀 Unit tests" into docs/unit-tests.md')

    assert text == "\r\n@docs/unit-tests.md\r\n\r\n## Next\r\n"
    expected = section.replace("@a", "@../a").replace("(docs/b", "(b") + "\r\n"
    assert (repo / "docs/unit-tests.md").read_bytes().decode() == expected


def test_the_title_names_the_agents_without_imports(author):
    titles = author({"AGENTS.md": "Intro.\n\n## Build\nMake.\n"}).titles("## Build")
    assert titles == ['Extract "Build" into build.md (cast and Codex would lose text)']


def test_the_title_tells_of_an_import_that_would_go_too_deep(author):
    chain = {"1.md": "@2.md\n", "2.md": "@3.md\n", "3.md": "@4.md\n", "4.md": "Deep.\n"}
    titles = author({"AGENTS.md": "Intro.\n\n## All\n@1.md\n", **chain}, "radian").titles("## All")
    assert titles == ['Extract "All" into all.md (Radian would lose text)']


def test_the_new_file_is_none_that_exists_or_loads_by_itself(author):
    files = {".claude/rules/a.md": "Intro.\n# Claude\nC.\n# Build\nB.\n", ".claude/Build.md": ""}
    writer = author(files, "claude")

    assert writer.titles("# Claude") == ['Extract "Claude" into .claude/claude-2.md']
    assert writer.titles("# Build") == ['Extract "Build" into .claude/build-2.md']


def test_where_extracting_is_offered(author):
    files = {"AGENTS.md": "# All\nIntro.\n## Empty\n## Build\nMake.\n"}
    writer = author(files, "radian")

    assert writer.titles("# All") == writer.titles("## Empty") == writer.titles("Make") == []
    assert writer.titles("Make", ["refactor"]) == ['Extract "Build" into build.md']
    assert author(files, "radian", capabilities={}).titles("## Build") == []
    assert author(files, "codex").titles("## Build") == []
    assert author({"README.md": files["AGENTS.md"]}).titles("## Build") == []


def test_inlining_rebases_and_keeps_the_line_ends_with_any_client(author):
    inner = "\ufeff---\ntitle: A\n---\n# A\n@b.md [top](../top.md)\n"
    files = {"AGENTS.md": "😀\r\n@docs/a.md\r\nEnd.\r\n", "docs/a.md": inner, "docs/b.md": "B.\n", "top.md": ""}

    text = author(files, capabilities={}).run("@docs", "Inline docs/a.md without its frontmatter")

    assert text == "😀\r\n\r\n# A\r\n@docs/b.md [top](top.md)\r\n\r\nEnd.\r\n"


@pytest.mark.parametrize(
    ("text", "inner", "expected"),
    [
        ("Use @a.md here.\n", "tabs\n", "Use tabs here.\n"),
        ("See @a.md for\nmore.\n# B\n", "# A\nText.\n", "See a.md for\nmore.\n\n# A\nText.\n\n# B\n"),
        ("- One @a.md\n- Two\n\nEnd.\n", "x\ny\n", "- One a.md\n- Two\n\nx\ny\n\nEnd.\n"),
        ("See @a.md", "x\ny\n", "See a.md\n\nx\ny"),
    ],
)
def test_inlining_leaves_a_sentence_or_a_list_whole(author, text, inner, expected):
    assert author({"AGENTS.md": text, "a.md": inner}).run("@a", "Inline a.md") == expected


def test_inlining_tells_who_would_be_pushed_past_their_limit(author):
    titles = author({"AGENTS.md": "@big.md\n\nThe last rule.\n", "big.md": FILLER}).titles("@big")
    assert titles == ["Inline big.md (Codex would lose text)"]


def test_only_prose_that_loads_is_inlined(author, tmp_path):
    write(tmp_path, {"private.md": "Private.\n"})
    writer = author({"AGENTS.md": "@../private.md\n@.env\n@a.json\n@gone.md\n", ".env": "A=b\n", "a.json": "{}"})

    assert [writer.titles(needle) for needle in ("@../", "@.env", "@a.json", "@gone")] == [[]] * 4


def test_a_file_over_budget_can_move_a_section_into_a_skill(repo, author):
    files = {"AGENTS.md": f'# Top\n\n## Releases: "how"\n[a](a.md)\n### Tags\n{FILLER}\n## End\nLast.\n', "a.md": ""}
    writer = author(files, "radian", "codex")
    new = repo / ".agents/skills/releases-how/SKILL.md"

    text = writer.run("## Rel", 'Move "Releases: "how"" into the skill .agents/skills/releases-how')

    link = "See [the releases-how skill](.agents/skills/releases-how/SKILL.md)."
    assert text == f'# Top\n\n## Releases: "how"\n\n{link}\n\n## End\nLast.\n'
    assert f'It covers Tags."\n---\n\n## Releases: "how"\n[a](../../../a.md)\n### Tags\n{FILLER}' in new.read_text()
    assert writer.client.open(new) == []
    assert loud_codes(writer.client.diagnostics(writer.path)) == []
    assert not any("skill" in title for title in writer.titles("## End"))


def test_the_title_names_the_agents_that_would_not_find_the_skill(author):
    titles = author({"AGENTS.md": f"Intro.\n## Big\n{FILLER}"}).titles("## Big")
    assert titles[1] == 'Move "Big" into the skill .agents/skills/big (cast and Claude Code would lose text)'


def test_a_second_root_is_offered_where_the_agent_over_budget_is_not_the_one_in_use(author):
    titles = author({"AGENTS.md": f"Intro.\n## Big\n{FILLER}", "CLAUDE.md": "@AGENTS.md\n"}).titles("## Big")
    assert titles[1:] == [
        'Move "Big" into the skill .claude/skills/big (Radian, cast and Codex would lose text)',
        'Move "Big" into the skill .agents/skills/big (cast and Claude Code would lose text)',
    ]


def test_a_skill_is_not_taken_apart_even_if_it_is_imported(author):
    files = {"s/SKILL.md": skill("s", body="Intro.\n## Build\nMake.\n"), "GEMINI.md": "@s/SKILL.md\n"}
    assert author(files).titles("## Build") == []


def test_a_teams_own_budget_counts_too(author):
    titles = author({"CLAUDE.md": f"Intro.\n## Big\n{FILLER}"}, "claude", **{"token-budget": 1000}).titles("## Big")
    assert titles[1] == 'Move "Big" into the skill .claude/skills/big'
