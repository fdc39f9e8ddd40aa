"""The fixes at a place, the comments that suppress a finding, and fix-all."""

import pytest

from agentreads.features.fixes.fix_all import fix_all
from tests.support.trees import skill

SKILL = ".agents/skills/a/SKILL.md"


def test_fix_all_applies_a_fix_that_another_brings_to_light(author):
    writer = author({SKILL: "\n" + skill("a", more="disable_model_invocation: yes\n", body="Kept.\n")}, "radian")

    first, again = (fix_all(writer.workspace, writer.path) for _ in range(2))

    assert first == again
    assert writer.apply(first) == skill("a", more="disable-model-invocation: true\n", body="Kept.\n")
    assert writer.loud_codes() == []


@pytest.mark.parametrize(
    ("name", "text", "needle", "title"),
    [
        ("AGENTS.md", "# Top\r\n- @biuld.md\r\n", "@b", "Ignore import-missing here"),
        (SKILL, skill("a", more="allowed-tools: Read\n"), "allowed", "Ignore skill-field-ignored here"),
        ("AGENTS.md", "# Top\n" + "x" * 70_000, "# Top", "Ignore file-truncated in this file"),
    ],
    ids=["line", "frontmatter", "file"],
)
def test_suppressing_comes_after_the_real_fixes_and_silences_the_finding(author, name, text, needle, title):
    writer = author({name: text, "build.md": "B"}, "radian")

    last = writer.quick_fixes(needle)[-1]
    writer.run(last)

    assert last.title == title
    assert writer.loud_codes() == []


def test_no_comment_is_offered_in_a_file_of_code(author):
    writer = author({"a.py": "# See @./gone.md\n", "AGENTS.md": "@a.py\n"}, "radian")

    assert writer.loud_codes() == ["import-missing"]
    assert not any("Ignore" in fix.title for fix in writer.quick_fixes("@"))


def test_a_comment_that_would_push_text_past_a_limit_says_so(author):
    start, last = "Intro.\n@docs/gone.md\n", "\nThe last rule.\n"
    writer = author({"AGENTS.md": start + "x" * (32768 - len(start + last)) + last}, "codex", "radian")

    assert writer.quick_fixes("@docs")[-1].title == "Ignore import-missing here (Codex would lose text)"


def test_a_truncated_file_offers_its_largest_sections(author):
    sizes = {"A": 2000, "B": 30_000, "C": 3000, "D": 4000, "E": 10}
    body = "".join(f"## {name}\n### {name}1\n{name * size}\n" for name, size in sizes.items())
    writer = author({"AGENTS.md": f"# Top\n[1](#b) [2](#b1)\n{body}"}, "codex")

    fixes = writer.quick_fixes("# Top")

    moves = [f'Move "{name}" into the skill .agents/skills/{name.lower()}' for name in "BDC"]
    assert [fix.title for fix in fixes] == [*moves, "Ignore file-truncated in this file"]
    assert "[1](#b) [2](.agents/skills/b/SKILL.md#b1)" in writer.run(fixes[0])
    assert writer.loud_codes() == []


def test_a_manifest_is_fixed_and_its_plugin_then_judged(author):
    manifest, command = "p/.claude-plugin/plugin.json", "p/run/c.md"
    files = {command: "Body.\n", manifest: '{"name": "p", "commands": "run"}', "p/skills/a/SKILL.md": skill("a")}
    writer = author(files, "claude")
    assert writer.findings() == []
    (found,) = writer.open(manifest).findings()
    assert (found.code, found.span.of(writer.text)) == ("plugin-invalid", '"run"')

    assert writer.run(writer.quick_fixes("run")[0]) == '{"name": "p", "commands": "./run"}'

    assert writer.findings() == []
    assert writer.open(command).loud_codes() == ["skill-not-listed"]
