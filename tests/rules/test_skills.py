"""The rules about skills."""

import os

import pytest

from agentreads.files.paths import relative
from tests.support.trees import Link, skill, write

A = ".agents/skills/a/SKILL.md"
PUBLISHED = "skills/a/SKILL.md"


def only(check, text, agents="", name=PUBLISHED):
    (found,) = check.loud({name: text}, agents)
    return found


def test_a_plain_skill_is_silent(check):
    body = "Use $ARGUMENTS, `scripts/gone.py`, [text](url), [web](https://a.test/x) and [here](#top).\n"
    assert check.run({PUBLISHED: skill("a", more="license: MIT\nargument-hint: x\n", body=body)}) == []


@pytest.mark.parametrize(
    ("text", "fixed", "is_safe"),
    [
        ("# A\n\nDo it.\n", '---\nname: a\ndescription: "Do it."\n---\n\n# A\n\nDo it.\n', False),
        ("\n" + skill("a"), skill("a"), True),
        ("# A\n" + skill("a", body=""), skill("a", body="# A\n"), False),
        ("---\nname: a\ndescription: D.\n\nDo it.\n", "---\nname: a\ndescription: D.\n---\n\nDo it.\n", True),
    ],
    ids=["absent", "after a blank line", "after a title", "unclosed"],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_missing_frontmatter_is_put_right(check, text, fixed, is_safe, end):
    found = only(check, text.replace("\n", end))
    assert (found.code, found.fixes[0].is_safe) == ("skill-frontmatter-missing", is_safe)
    assert check.fix(found) == fixed.replace("\n", end)
    assert check.loud() == []


def test_a_bom_is_the_finding_for_the_agents_that_trip_on_it(check):
    found = only(check, "\ufeff" + skill("a"))
    assert (found.code, found.agents) == ("skill-frontmatter-missing", ("radian", "codex"))
    assert "byte order mark" in found.message


@pytest.mark.parametrize(
    ("more", "fixed", "severity"),
    [
        ("summary: Use when: x\n", 'summary: "Use when: x"\n', "warning"),
        ("argument-hint: [a] [b]\n", 'argument-hint: "[a] [b]"\n', "warning"),
        ("metadata:\n  note: a: b\n", 'metadata:\n  note: "a: b"\n', "error"),
        ("tags:\n- a\n- b\n", "tags:\n  - a\n  - b\n", "error"),
        ("metadata:\n\tkey: a\n", "metadata:\n  key: a\n", "error"),
    ],
)
def test_invalid_frontmatter_is_repaired(check, more, fixed, severity):
    found = only(check, skill("a", more=more))
    assert (found.code, found.severity.label) == ("skill-frontmatter-invalid", severity)
    assert check.fix(found) == skill("a", more=fixed)


def test_tolerated_yaml_is_a_warning_on_the_value_whoever_is_in_use(check):
    (found,) = check(
        """
        --- .claude/skills/a/SKILL.md
        ---
        name: a
        description: Use when: it says "go"
                     ^^^^^^^^^^^^^^^^^^^^^^ skill-frontmatter-invalid warning
        ---
        """
    )
    assert """description: 'Use when: it says "go"'""" in check.fix(found)


def test_a_missing_name_is_an_error_only_for_an_agent_in_use_that_needs_it(check):
    files = {A: "---\ndescription: D.\n---\n"}
    assert [(found.code, found.severity.label) for found in check.run(files)] == [("skill-name-missing", "hint")]
    (found,) = check.loud(None, "radian gemini")
    assert (found.severity.label, found.agents) == ("error", ("gemini",))
    assert check.fix(found) == "---\nname: a\ndescription: D.\n---\n"


@pytest.mark.parametrize("name", ["My Skill", "é", "x" * 65])
def test_an_invalid_name_takes_the_folders(check, name):
    found = only(check, skill(name))
    assert check.described(found)[2:4] == (name, "skill-name-invalid")
    assert check.fix(found) == skill("a")


def test_a_folder_name_that_stands_in_must_be_valid(check):
    found = only(check, "---\ndescription: D.\n---\n", "radian", "skills/My Skill/SKILL.md")
    assert found.code == "skill-name-invalid"
    assert check.fix(found) == "---\nname: my-skill\ndescription: D.\n---\n"


def test_siblings_with_one_name(check):
    (found,) = check.loud({PUBLISHED: skill("a"), "skills/b/SKILL.md": skill("a", "Other.")}, "radian")
    assert (found.code, found.path.endswith(f"b{os.sep}SKILL.md")) == ("skill-name-duplicate", True)
    assert found.related[0].path.endswith(f"a{os.sep}SKILL.md")
    assert check.fix(found) == skill("b", "Other.")


@pytest.mark.parametrize(("own", "severity"), [(skill("a", "Mine."), "info"), (skill("a"), "hint")])
def test_the_users_own_skill_wins_quietly(check, home, own, severity):
    write(home, {".radian/skills/a/SKILL.md": own})
    (found,) = check.run({A: skill("a")}, "radian", home)
    assert (found.code, found.severity.label) == ("skill-name-duplicate", severity)


def test_a_skill_that_goes_by_its_folder_is_freed_by_a_move(check, repo):
    files = {".claude/skills/a/SKILL.md": skill("a"), "web/.claude/skills/a/SKILL.md": skill("a", "Other.")}
    (found,) = check.loud(files, "claude")
    check.fix(found)
    assert (repo / ".claude/skills/a-2/SKILL.md").read_text() == skill("a-2")


def test_one_skill_linked_into_two_roots_is_no_duplicate(check):
    assert check.run({A: skill("a"), ".gemini/skills/a": Link("../../.agents/skills/a")}) == []


@pytest.mark.parametrize(
    ("head", "fixed", "is_safe"),
    [
        ("name: a\n", 'name: a\ndescription: "Do it."\n', False),
        ("name: a\ndescription:\n", 'name: a\ndescription: "Do it."\n', False),
        ("name: a\ndescription:\n  On the\n  next line.\n", 'name: a\ndescription: "On the next line."\n', True),
        ("name: a\ndescripton: D.\n", "name: a\ndescription: D.\n", True),
        ("", 'description: "Do it."\n', False),
    ],
)
def test_a_missing_description(check, head, fixed, is_safe):
    found = check.loud({PUBLISHED: f"---\n{head}---\nDo it.\n"})[0]
    assert (found.code, found.fixes[0].is_safe) == ("skill-description-missing", is_safe)
    assert check.fix(found) == f"---\n{fixed}---\nDo it.\n"


def test_a_long_description_is_cut_at_a_sentence(check):
    assert check.run({PUBLISHED: skill("a", "é" * 1024)}) == []
    found = only(check, skill("a", "A sentence of thirty letters. " * 35 + "End."))
    assert found.code == "skill-description-too-long"
    assert found.message == (
        "The description has 1,054 characters, and the Agent Skills specification allows 1,024. Radian skips the skill."
    )
    assert check.fix(found) == skill("a", '"' + ("A sentence of thirty letters. " * 34).strip() + '"')


@pytest.mark.parametrize(
    ("written", "severity"), [("One\x07two.", "error"), ("|\n  One\n  two.", "info"), ("One\ttwo.", "info")]
)
def test_a_description_is_cleaned(check, written, severity):
    found = [f for f in check.loud({PUBLISHED: skill("a", written)}, "radian") if f.code == "skill-description-invalid"]
    assert [each.severity.label for each in found] == [severity]
    assert check.fix(found[0]) == skill("a", '"One two."')


@pytest.mark.parametrize(
    ("written", "agents", "fixed"),
    [
        ("Fix issue #12 now.", ("claude", "codex", "gemini"), '"Fix issue #12 now."'),
        (">\n  One.\n\n  Two.", ("radian",), '"One. Two."'),
        ("One, see\n  https://a.test too.", ("radian",), '"One, see https://a.test too."'),
    ],
)
def test_a_description_that_is_misread(check, written, agents, fixed):
    found = only(check, skill("a", written))
    assert (found.code, found.agents) == ("skill-description-misread", agents)
    assert check.fix(found) == skill("a", fixed)


@pytest.mark.parametrize("written", [">-\n  One\n  two.", "'It''s so.'", '"Say \\"go\\"."', "C# and F#", "One\n  two."])
def test_descriptions_that_all_read_alike_or_nearly_are_quiet(check, written):
    assert check.loud({PUBLISHED: skill("a", written)}) == []


@pytest.mark.parametrize(
    ("more", "fixed"),
    [
        ("disable_model_invocation: true\n", "disable-model-invocation: true\n"),
        ("allowedTools: Read\n", "allowed-tools: Read\n"),
        ("user-invokable: false\n", "user-invocable: false\n"),
        ("disable-model-invocation: yes\n", "disable-model-invocation: true\n"),
        ("disable-model-invocation: true # Why.\n", "# Why.\ndisable-model-invocation: true\n"),
    ],
)
def test_a_typo_is_corrected(check, more, fixed):
    found = only(check, skill("a", more=more))
    assert found.code == "skill-field-typo"
    assert check.fix(found) == skill("a", more=fixed)


@pytest.mark.parametrize("key", ["version", "mode", "content", "agents", "names", "tools", "author", "path"])
def test_other_unknown_keys_are_only_not_portable(check, key):
    found = check.run({PUBLISHED: skill("a", more=f"{key}: x\n")})
    assert [(each.code, each.severity.label) for each in found] == [("skill-not-portable", "hint")]


def test_an_ignored_field_is_removed_only_if_no_reader_uses_it(check):
    text = skill("a", more="allowed-tools: Read\n")
    (hint,) = check.run({PUBLISHED: text})
    assert (hint.code, hint.severity.label, hint.fixes) == ("skill-field-ignored", "hint", ())
    (found,) = check.loud(None, "radian")
    assert found.severity.label == "info"
    assert check.fix(found) == skill("a")


def test_the_edges_of_the_body_limit(check):
    assert check.codes({A: skill("a", body="x" * 65_536)}, "radian") == [("file-near-limit", "info")]
    assert check.codes({A: skill("a", body="x" * 65_537)}, "radian") == [("skill-body-too-large", "error")]


def test_links_in_a_body(check):
    found = check(
        """
        --- skills/a/SKILL.md
        ---
        name: a
        description: D.
        ---
        [a](refrence.md#top), [b](docs/guide.md), ![c](<my pic.png>), [d](my%20notes.md)
            ^^^^^^^^^^^ skill-link-missing
                                  ^^^^^^^^^^^^^ skill-link-missing
                                                        ^^^^^^^^^^ skill-link-missing
        Use `./checks/style.md`, not `checks/other.md` or `[e](gone.md)`.
             ^^^^^^^^^^^^^^^^^ skill-link-missing info
        ```
        [f](gone.md)
        ```
        --- skills/a/reference.md
        --- docs/guide.md
        """,
        more={"skills/a/my notes.md": ""},
    )
    check.fix(found[1])
    assert "[a](reference.md#top), [b](../../docs/guide.md)" in check.fix(found[0])


def test_one_finding_a_root_for_skills_past_the_budget(check):
    files = {f".agents/skills/s{number:02}/SKILL.md": skill(f"s{number:02}", "d" * 200) for number in range(20)}
    (found,) = check.loud({**files, "web/.agents/skills/w/SKILL.md": skill("w", "d" * 200)}, "radian")
    assert found.code == "skill-not-listed"
    assert len(found.related) + 1 == 20 - int(os.path.basename(os.path.dirname(found.path))[1:])


@pytest.mark.parametrize("fraction", ["-1", "-1e999"])
def test_a_negative_share_of_the_context_leaves_the_listing_no_room(check, fraction):
    settings = f'{{"skillListingBudgetFraction": {fraction}}}'
    (found,) = check.loud({".claude/settings.json": settings, ".claude/skills/a/SKILL.md": skill("a")}, "claude")
    assert found.code == "skill-not-listed"
    assert "past its budget of 0 characters" in found.message


def test_published_skills_have_no_budget(check):
    assert check.run({f"skills/s{number}/SKILL.md": skill(f"s{number}", "d" * 900) for number in range(50)}) == []


def test_a_built_in_skill_is_replaced(check):
    found = only(check, skill("review"), "radian", ".agents/skills/review/SKILL.md")
    assert (found.code, found.message) == (
        "skill-overrides-builtin",
        'In Radian, this skill replaces the built-in "review".',
    )


def test_a_name_that_only_the_specification_rejects(check):
    (found,) = check.run({PUBLISHED: skill("My_Skill")})
    assert (found.code, found.severity.label) == ("skill-not-portable", "hint")
    assert check.fix(found) == skill("a")


def test_skills_that_lie_in_a_root_and_are_not_found(check):
    files = {
        ".claude/skills/group/a/SKILL.md": skill("a"),
        ".claude/skills/loose.md": skill("loose"),
        ".claude/skills/README.md": "About these.\n",
        ".claude/skills/b/SKILL.md": skill("b"),
        ".claude/skills/b/template/SKILL.md": skill("template"),
    }
    assert [(relative(f.path, str(check.root)), f.code, f.severity.label) for f in check.loud(files)] == [
        (".claude/skills/b/template/SKILL.md", "skill-not-discovered", "info"),
        (".claude/skills/group/a/SKILL.md", "skill-not-discovered", "warning"),
        (".claude/skills/loose.md", "skill-not-discovered", "warning"),
    ]


def test_a_template_among_a_skills_assets_is_no_skill(check):
    assert check.run({PUBLISHED: skill("a"), "skills/a/assets/SKILL.md": skill("<name>", "[TODO: describe]")}) == []


def test_citations_and_patterns_are_no_links(check):
    body = "[n](NNNN-title.md), [t](%s.md)\n\n[1]: Smith.2020\n[Note]: this/that\n[real]: gone.md\n"
    (found,) = check.loud({PUBLISHED: skill("a", body=body)})
    assert check.described(found)[2] == "gone.md"
