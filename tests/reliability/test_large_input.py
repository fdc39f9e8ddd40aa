"""Text that is huge, or that makes work multiply."""

import os

import pytest

from tests.reliability.capped import capped, linux_only, said, survived
from tests.support.trees import skill, write

pytestmark = linux_only

MANY = 100_000
SKILL = ".agents/skills/s/SKILL.md"


def for_every_agent(text):
    return {"AGENTS.md": text, "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": "@AGENTS.md\n"}


def test_a_file_of_a_gigabyte_is_judged_by_its_size(repo):
    write(repo, {**for_every_agent("Text.\n"), SKILL: skill("s"), ".gitignore": "", ".codex/config.toml": ""})
    for name in ("AGENTS.md", SKILL, ".gitignore", ".codex/config.toml"):
        os.truncate(repo / name, 1 << 30)

    found = survived(repo)

    assert "1 GiB. Past 16 MiB" in said(found, "AGENTS.md", "file-unreadable")
    assert "never arrive" in said(found, "AGENTS.md", "file-truncated")
    assert "larger than 4 MiB" in said(found, "CLAUDE.md", "import-unreadable")
    assert {"file-unreadable", "skill-body-too-large"} <= set(found[SKILL])


def test_one_line_of_ten_megabytes(repo):
    line = "mot é " * 1_430_000
    found = survived(repo, {**for_every_agent(line + "@gone.md"), SKILL: skill("s", body=line + "[a](gone.md)")})

    assert {"file-truncated", "import-missing"} <= set(found["AGENTS.md"])
    assert {"skill-body-too-large", "skill-link-missing"} <= set(found[SKILL])


def test_imports_that_multiply(repo):
    def imports(level):
        return "".join(f"@{level}-{number}.md\n" for number in range(100)) if level < 4 else "Leaf.\n"

    files = {f"{level}-{number}.md": imports(level + 1) for level in range(4) for number in range(100)}

    found = survived(repo, {**files, "AGENTS.md": imports(0), "GEMINI.md": "@AGENTS.md\n", ".radian/": ""})

    assert "MiB never arrive" in said(found, "AGENTS.md", "file-truncated")


def test_files_that_all_import_each_other(repo):
    text = "".join(f"@{number}.md\n" for number in range(30))

    found = survived(repo, {**{f"{number}.md": text for number in range(30)}, **for_every_agent(text)})

    assert "file-truncated" in found["AGENTS.md"]
    assert "import-cycle" in found["0.md"]


def test_yaml_past_each_limit(repo):
    aliases = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
    cases = {
        "aliases": (aliases, "10,000 nodes"),
        "brackets": ("a: " + "[" * MANY + "]" * MANY + "\n", "64 levels"),
        "dashes": ("a:\n  " + "- " * MANY + "x\n", "64 levels"),
        "long": ("a: " + "x" * 300_000 + "\n", "256 KiB"),
    }
    files = {f"skills/{name}/SKILL.md": skill(name, more=more) for name, (more, _) in cases.items()}

    found = survived(repo, files)

    for name, (_, limit) in cases.items():
        assert limit in said(found, f"skills/{name}/SKILL.md", "skill-frontmatter-invalid")
    assert capped(repo, "check", "--diff", "skills", status=1) == ""


def test_marks_by_the_hundred_thousand(repo):
    pieces = ("`", "` ", "[", "](", "]:", "<a ", "x <!--", "@", "-\t", "- ", ">", "-----BEGIN PRIVATE KEY----- a: ")
    text = "".join(f"x {piece * MANY}\n\n" if piece == "`" else f"{piece * MANY}\n\n" for piece in pieces)
    text = f"@gone.md\n\n[a](gone.md)\n\n{text}"

    found = survived(repo, {**for_every_agent(text[: 4_000_000 - 1]), SKILL: skill("s", body=text)})

    assert {"file-truncated", "import-missing"} <= set(found["AGENTS.md"])
    assert "skill-link-missing" in found[SKILL]


def test_headings_by_the_hundred_thousand(repo):
    found = survived(repo, {"AGENTS.md": "# h\n" * MANY + "@gone.md\n"})

    assert {"file-truncated", "import-missing"} <= set(found["AGENTS.md"])


def test_findings_by_the_hundred_thousand_are_capped_and_counted(repo):
    tokens = "".join(f"@gone-{number % 300}.md " for number in range(MANY))
    links = "".join(f"[a]({number % 300}.md) " for number in range(MANY))

    found = survived(repo, {"AGENTS.override.md": tokens, SKILL: skill("s", body=links)})

    for name in ("AGENTS.override.md", SKILL):
        messages = [message for own in found[name].values() for message in own]
        assert len(messages) == 201
        assert sum("more findings. Only 200 are shown" in message for message in messages) == 1


def test_thousands_of_findings_whose_fix_needs_a_second_look(repo):
    found = survived(repo, {"AGENTS.md": "(@a.md)\n" * 3000 + "\n```\n" + "@a.md\n" * 3000, "a.md": "A.\n"})

    assert "import-not-recognized" in found["AGENTS.md"]


def test_patterns_and_settings_that_make_a_parser_backtrack(repo):
    files = {
        ".gitignore": "*a" * 40 + "b\n",
        "a" * 60 + "/AGENTS.md": "@gone.md\n",
        "a" * 60 + "b/AGENTS.md": "@gone.md\n",
        "app/.codex/config.toml": "a." * MANY + "b = 1\n",
        ".codex/config.toml": "a = " + "[" * MANY,
        ".claude/settings.json": "[" * MANY,
        ".gemini/settings.json": '"\\' * MANY + "/",
    }

    found = survived(repo, files)

    assert set(found) == set(files) - {".gitignore", "a" * 60 + "b/AGENTS.md"}


@pytest.mark.parametrize(
    "top",
    [
        "---\r\n" + "# A note\r\n" * 60 + "Some prose\r\n---\r\n",
        '[a]: x "' + "\\a" * 80 + "\n",
    ],
    ids=["comments", "title"],
)
def test_short_text_that_can_be_read_in_many_ways(repo, top):
    assert "import-missing" in survived(repo, {"CLAUDE.md": f"{top}\n@gone.md\n"})["CLAUDE.md"]
