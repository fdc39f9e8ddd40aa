import pytest

from agentreads.features.views.status import Level, status


@pytest.mark.parametrize(
    ("size", "text", "level"),
    [
        (500, "Radian 500 B/64 KiB", Level.FINE),
        (41 << 10, "Radian 41/64 KiB", Level.FINE),
        (60 << 10, "Radian 60/64 KiB", Level.NEAR),
        (70 << 10, "Radian 70/64 KiB", Level.OVER),
    ],
)
def test_the_level_follows_the_share_of_the_limit(loaded, repo, size, text, level):
    found = status([loaded("radian", {"AGENTS.md": "x" * size})], str(repo / "AGENTS.md"))
    assert (found.text, found.level) == (text, level)


def test_the_tightest_agent_is_named_also_in_an_imported_file(loaded, repo):
    loads = [loaded("radian", {"AGENTS.md": "@a.md " + "x" * 20_000, "a.md": "a"}), loaded("codex"), loaded("gemini")]
    assert status(loads, str(repo / "AGENTS.md")).text == "Codex 19.5/32 KiB"
    assert status(loads, str(repo / "a.md")).text == "Radian 19.5/64 KiB"
    assert status(loads, str(repo / "README.md")) is None


def test_the_total_counts_where_it_is_tighter(loaded, repo):
    files = {"AGENTS.md": "x" * 60_000, "a/AGENTS.md": "x" * 60_000, "a/b/AGENTS.md": "x"}
    assert status([loaded("radian", files, "a/b")], str(repo / "a/b/AGENTS.md")).text == "Radian 117.2/128 KiB"


def test_a_file_with_no_limit_or_that_is_not_read(loaded, repo):
    loads = [loaded("gemini", {"GEMINI.md": "abc", "AGENTS.md": "x", "CLAUDE.md": "y"}), loaded("radian")]
    assert status(loads, str(repo / "GEMINI.md")).text == "Gemini CLI 3 B"
    assert status(loads, str(repo / "CLAUDE.md")).text == "Radian shadowed"


def test_a_skill_is_measured_by_its_body(loaded, repo):
    path = ".agents/skills/a/SKILL.md"
    loads = [loaded("radian", {path: "---\ndescription: d\n---\n" + "x" * 2048})]
    assert status(loads, str(repo / path)).text == "Radian 2/64 KiB"


@pytest.mark.parametrize(
    ("budget", "text", "level"),
    [
        (5000, "cast 7,300/5,000 tokens", Level.OVER),
        (8000, "cast 7,300/8,000 tokens", Level.NEAR),
        (100_000, "cast 20,000/65,536 chars", Level.FINE),
    ],
)
def test_the_token_budget_counts_the_whole_launch(loaded, repo, budget, text, level):
    loads = [loaded("cast", {"AGENTS.md": "x" * 9200, "a/AGENTS.md": "x" * 20_000}, "a")]
    found = status(loads, str(repo / "a/AGENTS.md"), budget)
    assert (found.text, found.level) == (text, level)


def test_lost_text_outranks_the_token_budget(loaded, repo):
    loads = [loaded("codex", {"AGENTS.md": "x" * (40 << 10)})]
    assert status(loads, str(repo / "AGENTS.md"), 100).text == "Codex 40/32 KiB"
