"""Which agents are in use, and what that does to a finding."""

import pytest

from tests.support.trees import skill, write

# Radian keeps the full stop; Claude Code reads the same file without the fault.
FILES = {"AGENTS.md": "See @a.md.\n", "a.md": "A.\n"}


def severities(found):
    return {each.code: each.severity.label for each in found}


@pytest.mark.parametrize(
    ("trace", "severity"),
    [
        (None, "error"),
        (".radian-sandbox/", "error"),
        (".claude/", "hint"),
        (".claude-plugin/", "hint"),
        (".gemini/", "hint"),
    ],
)
def test_an_error_of_an_agent_that_is_not_in_use_is_a_hint(check, trace, severity):
    assert severities(check.run(FILES | ({trace: ""} if trace else {})))["import-punctuation"] == severity


def test_a_folder_in_the_home_shows_use(check, home):
    write(home, {".claude/": ""})
    assert severities(check.run(FILES, home=home)) == {"import-punctuation": "hint"}


def test_info_becomes_a_hint_and_a_hint_goes(check):
    found = check.run(
        {"CLAUDE.md": "@a.md\n", "a.md": "A.\n", "skills/a/SKILL.md": skill("a", more="allowed-tools: x\n")}
    )
    assert severities(found) == {"import-unsupported": "hint"}


def test_valid_yaml_that_only_an_unused_agent_rejects_is_a_hint(check):
    found = check.run({".claude/": "", "skills/a/SKILL.md": skill("a", more="tags:\n- a\n")})
    assert severities(found)["skill-frontmatter-invalid"] == "hint"


def test_a_file_shows_200_findings_and_counts_the_rest(check):
    found = check.loud({"AGENTS.md": "".join(f"@gone-{number}.md\n" for number in range(250))}, "radian")
    assert len(found) == 201
    assert found[-1].message == "This file has 50 more findings. Only 200 are shown."
