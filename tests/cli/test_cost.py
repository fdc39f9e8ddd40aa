"""`agentreads cost`, through the installed command."""

import json
from pathlib import Path

import pytest

from agentreads.agents import BY_NAME
from tests.support.command import agentreads, findings
from tests.support.schemas import validate_output
from tests.support.trees import Link, skill, write

EVERY_AGENT = [word for name in BY_NAME for word in ("--agent", name)]
ADVICE = "Run the whole suite before you push, and never skip a test that fails.\n"
SECRET = "ghp_" + "a1B2c3D4e5F6" * 3


def section(title, tokens):
    """It takes exactly that many, and shares no line with another."""
    return f"## {title}\n{title} ".ljust(4 * tokens - 1, "x") + "\n"


def rule(globs, text):
    return f"---\npaths: {json.dumps(globs)}\n---\n{text}"


def output(repo, files, *arguments, command="cost"):
    result = agentreads(command, *arguments, cwd=write(repo, files))
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def ranked(repo, files, agent="claude", *arguments):
    found = json.loads(output(repo, files, "--agent", agent, "--format", "json", *arguments))
    validate_output("cost", found)
    return found["agents"][0]


def short(repo, path):
    return path and Path(path).relative_to(repo).as_posix()


def rows(repo, agent, when="always"):
    items = (item for item in agent["items"] if item["when"] == when and item["path"])
    return [(short(repo, item["path"]), item["line"], item["title"], item["tokens"]) for item in items]


def repeats(repo, agent):
    return [
        (short(repo, each["path"]), each["line"], short(repo, each["first"]["path"]), each["tokens"], each["when"])
        for each in agent["twice"]
    ]


@pytest.mark.parametrize("agent", ["claude", "radian"])
def test_sections_and_imports_are_ranked(repo, agent):
    files = {
        "CLAUDE.md": section("Small", 10) + section("Large", 300) + "## I\n@a.md",
        "a.md": section("Imported", 100),
    }
    assert rows(repo, ranked(repo, files, agent))[:3] == [
        ("CLAUDE.md", 3, "Large", pytest.approx(300, abs=1)),
        ("a.md", 1, "Imported", 100),
        ("CLAUDE.md", 1, "Small", 10),
    ]


def test_the_items_add_up_to_the_total_of_show_for_every_agent(repo):
    text = "\ufeff\r\n# Café 日本語\r\n<!-- aside -->\r\nSee @docs/a.md and @gone.md\r\n## Two\r\n@docs/a.md\r\n"
    files = {
        **dict.fromkeys(("AGENTS.md", "CLAUDE.md", "GEMINI.md"), text + section("Long", 20_000) + section("Last", 50)),
        "docs/a.md": "# A\nÜber @b.md\n",
        "docs/b.md": "b" * 333,
        ".claude/skills/one/SKILL.md": skill("one"),
        ".agents/skills/two/SKILL.md": skill("two", "Zwei Dinge, schön."),
        ".claude/agents/helper.md": skill("helper"),
        ".claude/rules/all.md": "Always.\n",
        ".cursor/rules/asked.mdc": "---\ndescription: On request\n---\nBody\n",
        ".github/instructions/py.instructions.md": "---\napplyTo: '**/*.py'\n---\nBody\n",
    }
    cost = json.loads(output(repo, files, *EVERY_AGENT, "--format", "json"))
    show = json.loads(output(repo, {}, *EVERY_AGENT, "--format", "json", command="show"))

    validate_output("cost", cost)
    totals = {load["agent"]: load["tokens"] for load in show["loads"]}
    assert set(totals) == set(BY_NAME)
    for agent in cost["agents"]:
        always = [item["tokens"] for item in agent["items"] if item["when"] == "always"]
        assert agent["tokens"] == sum(always) == totals.pop(agent["agent"])
        assert always == sorted(always, reverse=True)
    assert not totals


def test_text_past_a_limit_or_in_a_stripped_comment_costs_nothing(repo):
    files = {"AGENTS.md": section("Kept", 8000) + section("Cut", 1000) + section("Lost", 5000)}
    assert rows(repo, ranked(repo, files, "codex")) == [("AGENTS.md", 1, "Kept", 8000), ("AGENTS.md", 3, "Cut", 192)]

    files = {"CLAUDE.md": section("Real", 50) + "\n## Notes\n\n<!--\n" + "note\n" * 500 + "-->\n"}
    real, notes = rows(repo, ranked(repo, files))
    assert (real[2], notes[2]) == ("Real", "Notes")
    assert notes[3] < 5


def test_only_a_markdown_heading_starts_a_section(repo):
    files = {"AGENTS.md": "# Top\n```sh\n# comment\n```\n@run.sh\n", "run.sh": "# another comment\nls\n"}
    assert {row[2] for row in rows(repo, ranked(repo, files, "radian"))} == {"Top", "run.sh"}


def test_listings_count_by_their_entries_not_their_bodies(repo):
    files = {
        ".claude/skills/wordy/SKILL.md": skill("wordy", "w" * 391, body="b" * 9000),
        ".claude/skills/manual/SKILL.md": skill("manual", more="disable-model-invocation: true\n"),
        ".claude/agents/helper.md": skill("helper", "h" * 170, body="b" * 9000),
    }
    items = [item for item in ranked(repo, files)["items"] if item["path"]]
    assert [(item["kind"], item["title"]) for item in items] == [("skill", "wordy"), ("subagent", "helper")]
    assert [item["tokens"] for item in items] == [pytest.approx(100, abs=1), pytest.approx(50, abs=1)]


WAITING = {
    "CLAUDE.md": section("Root", 100),
    ".claude/rules/sql.md": rule(["**/*.sql"], section("Sql", 2000)),
    ".claude/rules/go.md": rule(["**/*.go"], section("Go", 9000)),
    ".claude/rules/py.md": rule(["**/*.py"], section("Python", 2500)),
    "api/CLAUDE.md": section("Api", 700),
    "api/.claude/rules/db.md": rule(["db/**"], section("Db", 400)),
    "api/.claude/skills/seed/SKILL.md": skill("seed"),
    "api/a.txt": "",
    "api/db/a.txt": "",
    "api/db/query.sql": "",
    "only/instructions/CLAUDE.md": section("Alone", 200),
    "a.sql": "",
    "a.py": "",
    ".gitignore": "build/\n",
    "build/CLAUDE.md": section("Ignored", 9000),
}


def test_what_waits_for_a_touch_is_kept_apart_however_deep_it_lies(repo):
    agent = ranked(repo, WAITING)

    assert rows(repo, agent) == [("CLAUDE.md", 1, "Root", 100)]
    assert [(i["title"], short(repo, i["touch"])) for i in agent["items"] if i["when"] == "on-touch"] == [
        ("Go", None),
        ("Python", "a.py"),
        ("Sql", "a.sql"),
        ("Api", "api/a.txt"),
        ("Db", "api/db/a.txt"),
        ("Alone", "only/instructions"),
        ("seed", "api/a.txt"),
    ]


def test_the_costliest_read_joins_rules_and_nested_files_and_agrees_with_show(repo):
    read = ranked(repo, WAITING)["costliest_read"]
    shown = output(repo, {}, "--agent", "claude", "--touch", read["path"], "--format", "json", command="show")

    assert short(repo, read["path"]) == "api/db/query.sql"
    assert read["tokens"] == json.loads(shown)["loads"][0]["tokens"]
    assert f"to {read['tokens']:,} tokens:\n    api/db/query.sql\n" in output(repo, {})


@pytest.mark.parametrize(
    ("agent", "files"),
    [
        ("cast", {"lib/AGENTS.md": section("Later", 50)}),
        ("opencode", {"lib/AGENTS.md": section("Later", 50), "lib/a.png": b"\0"}),
        ("gemini", {"lib/GEMINI.md": section("Later", 50)}),
        ("cursor", {".cursor/rules/a.mdc": "---\nglobs: lib/*.py\n---\n" + section("Later", 50)}),
        ("copilot", {".github/instructions/a.instructions.md": "---\napplyTo: lib/*.py\n---\n" + section("Later", 50)}),
    ],
)
def test_each_agent_that_loads_on_a_touch(repo, agent, files):
    found = ranked(repo, files | {"lib/b.py": "pass\n"}, agent)
    assert rows(repo, found, "on-touch")[0][2] == "Later"
    assert short(repo, found["costliest_read"]["path"]) == "lib/b.py"


def test_a_start_in_a_folder_pays_for_it_always_and_never_for_its_neighbours(repo):
    agent = ranked(repo, WAITING, "claude", "api")
    assert [row[2] for row in rows(repo, agent)] == ["Api", "Root", "seed"]
    assert [row[2] for row in rows(repo, agent, "on-touch")] == ["Go", "Sql", "Db"]


def test_nothing_waits_for_an_agent_that_reads_only_at_its_start(repo):
    agent = ranked(repo, {"AGENTS.md": "Top\n", "lib/AGENTS.md": "Lib\n", "lib/a.py": ""}, "codex")
    assert (rows(repo, agent, "on-touch"), agent["costliest_read"]) == ([], None)


def test_a_file_that_arrives_by_two_ways_is_paid_for_twice(repo):
    agent = ranked(repo, {"AGENTS.md": "@a.md\n@b.md\n", "b.md": "@a.md\n", "a.md": section("A", 100)}, "radian")
    assert rows(repo, agent)[0] == ("a.md", 1, "A", 200)
    assert repeats(repo, agent) == [("a.md", 1, "a.md", 100, "always")]


def test_a_link_back_to_the_root_file_is_paid_for_again_on_a_touch(repo):
    files = {"AGENTS.md": section("A", 20), "app/AGENTS.md": Link("../AGENTS.md"), "app/a.py": "pass\n"}
    agent = ranked(repo, files, "opencode")
    assert repeats(repo, agent) == [("AGENTS.md", 1, "AGENTS.md", 20, "on-touch")]


def test_copied_lines_are_paid_for_twice_only_within_one_session(repo):
    other = "Name each migration after its ticket, and keep it reversible.\n"
    files = {
        "CLAUDE.md": f"# Root\n\n{ADVICE}",
        ".claude/rules/tests.md": f"# Tests\r\n\r\n- {ADVICE.strip()}\r\n",
        "a/CLAUDE.md": f"{other}Only here.\n{ADVICE}",
        "b/CLAUDE.md": other,
    }
    assert repeats(repo, ranked(repo, files)) == [
        (".claude/rules/tests.md", 3, "CLAUDE.md", 19, "always"),
        ("a/CLAUDE.md", 3, "CLAUDE.md", 18, "on-touch"),
    ]


def test_short_lines_and_examples_that_share_code_are_no_repeats(repo):
    code = "```py\n" + "".join(f"value_{n} = compute_something_long({n})\n" for n in range(12)) + "```\n"
    files = {"CLAUDE.md": f"## Tests\nWrong:\n{code}Right:\n{code}@a.md\n", "a.md": "## Tests\n```py\npass\n```\n"}
    assert repeats(repo, ranked(repo, files)) == []


def test_a_skill_that_is_listed_from_two_roots_is_paid_for_twice(repo):
    files = dict.fromkeys((".agents/skills/a/SKILL.md", ".codex/skills/a/SKILL.md"), skill("a"))
    ((again, _, first, _, when),) = repeats(repo, ranked(repo, files, "codex"))
    assert ({again, first}, when) == (set(files), "always")


def test_imports_that_multiply_are_counted_not_walked(repo):
    files = {f"f{n}.md": f"@f{n + 1}.md\n" * 60 for n in range(4)} | {"GEMINI.md": "@f0.md\n", "f4.md": "Leaf\n"}
    leaf = next(item for item in ranked(repo, files, "gemini")["items"] if item["title"] == "f4.md")
    assert leaf["copies"] == 60**4


def test_the_text_has_bars_a_running_share_and_the_budget(repo):
    files = {
        "agentreads.toml": 'agents = ["cast"]\ntoken-budget = 800\n',
        "AGENTS.md": section("Style", 250) + section("Testing", 750),
        "lib/AGENTS.md": section("Lib", 500),
        "lib/a.py": "",
    }
    assert output(repo, files).splitlines() == [
        "cast: ~1,000 tokens in every request, 200 over the budget of 800",
        "     750 ██████████  75%  Testing  AGENTS.md:3",
        "     250 ███▍       100%  Style    AGENTS.md:1",
        "  After a touch: ~500 tokens in all",
        "     500 ██████████       lib/AGENTS.md",
        "  The costliest read takes the context from 1,000 to 1,500 tokens, over the budget:",
        "    lib/a.py",
        "",
        "Tokens are estimates. --format json has every row.",
    ]


def test_the_text_folds_the_tail_and_the_agents_that_are_not_in_use(repo):
    files = {f".claude/rules/r{n}.md": section(f"R{n}", 100 + n) for n in range(200)}
    text = output(repo, files | {".claude/rules/sql.md": rule(["db/*.sql"], "Sql\n")})

    assert len(text.splitlines()) < 40
    assert "By file" in text
    assert "100%  183 more, of 281 or less" in text
    assert ".claude/rules/sql.md  db/*.sql, which no file matches yet" in text
    assert "Not in use: Radian (" in text


def test_agents_with_the_same_ranking_share_it(repo):
    text = output(repo, {"AGENTS.md": section("All", 10)}, "--agent", "cast", "--agent", "cursor")
    assert text.startswith("cast and Cursor: ~10 tokens in every request\n")


def test_a_heading_cannot_leak_a_secret_or_steer_the_terminal(repo):
    files = {"CLAUDE.md": f"# Key {SECRET}\n# \x1b[2J ##[error]\nText\n"}
    text = output(repo, files)
    assert SECRET not in text + output(repo, {}, "--format", "json")
    assert "\\x1b[2J ##\\[error]" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["gone"], "gone: no such folder"), (["AGENTS.md"], "not a folder"), (["--agent", "claud"], "`claude`")],
)
def test_bad_arguments(repo, arguments, message):
    result = agentreads("cost", *arguments, cwd=write(repo, {"AGENTS.md": ""}))
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_launch_over_the_budget_points_at_its_largest_parts(repo):
    files = {
        "agentreads.toml": "token-budget = 1000\n",
        "CLAUDE.md": section("Small", 10) + section("Large", 900) + "\n@a.md\n",
        "a.md": section("Imported", 500),
        ".claude/skills/wordy/SKILL.md": skill("wordy", "w" * 391),
    }
    (finding,) = findings(write(repo, files), "--agent", "claude")

    assert 'The largest parts are "Large" (902), "Imported" (500) and "wordy" (101).' in finding["message"]
    assert [(short(repo, each["path"]), each["range"]["start"]["line"]) for each in finding["related"]] == [
        ("CLAUDE.md", 3),
        ("a.md", 1),
        (".claude/skills/wordy/SKILL.md", 1),
    ]


def test_a_file_that_git_ignores_is_not_the_costliest_read(repo):
    rules = {".claude/rules/a.md": rule(["*.gen"], section("A", 90)), ".claude/rules/b.md": rule(["*.py"], "Bbbb")}
    found = ranked(repo, {".gitignore": "*.gen\na.py\n", "x.gen": "", "a.py": "", "b.py": "", **rules})
    assert short(repo, found["costliest_read"]["path"]) == "b.py"
    assert [item["touch"] for item in found["items"] if item["title"] == "A"] == [None]


def test_wide_letters_keep_the_columns(repo):
    text = output(repo, {"AGENTS.md": f"# 規則\nAaaa\n# Rule\nB\n# {'長' * 30}\n"}, "--agent", "cast")
    assert f"{'長' * 21}…  AGENTS.md:5" in text
    assert f"規則{' ' * 41}AGENTS.md:1" in text
    assert f"Rule{' ' * 41}AGENTS.md:3" in text


def test_the_text_ranks_an_agent_that_is_likely_in_use_as_show_does(repo):
    text = output(repo, {"CLAUDE.md": "C", "AGENTS.md": "A"})
    assert "\nCodex: ~" in text
