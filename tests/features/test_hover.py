"""Hovers."""

from markdown_it import MarkdownIt

from tests.support.trees import Link, skill, write

TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4"


def test_an_import_shows_its_expanded_text_and_its_cost(author):
    files = {"AGENTS.md": "# Top\n@a.md\n", "a.md": "Outer.\n@b.md\n", "b.md": "Inner." + "." * 6547}

    text = author(files, "radian").hover("@a")

    assert "**Radian**: imports 6.4 KiB, about 1,641 tokens, 10% of the 64 KiB budget" in text
    assert "```markdown\nOuter.\nInner..." in text
    assert "more is not shown" in text


def test_text_is_shown_once_with_a_table_where_agents_differ(author):
    text = author({"AGENTS.md": "# Top\nSee @a.md.\n", "a.md": "The text.\n"}).hover("@a")

    assert text.count("The text.") == 1
    assert "| **Radian**: | leaves it literal: `a.md.` does not exist |" in text
    assert "| **cast, Codex**: | leaves it literal: no imports |" in text
    assert "| **Claude Code**: | imports 10 B, about 3 tokens |" in text


def test_a_token_in_code_and_one_past_the_cut_say_so(author):
    files = {"AGENTS.md": "# Top\n`@b.md`\n" + "x" * 70_000 + "\n@a.md\n", "a.md": "A.\n", "b.md": "B.\n"}
    writer = author(files, "radian")

    assert writer.hover("@b") == "**Radian**: leaves it literal: it stands in code"
    assert "past the size limit" in writer.hover("@a")


def test_the_first_line_tells_who_loads_the_file_in_what_order(author):
    files = {"AGENTS.md": "r" * 1024, "web/AGENTS.md": "# Web\n" + "w" * 1018}

    text = author(files).open("web/AGENTS.md").hover("# Web")

    assert "| **Codex**: | loads it · after `AGENTS.md` · 2/32 KiB (6%) |" in text
    assert "| **Gemini CLI**: | never reads it |" in text


def test_a_shadowed_file_names_the_winner(author):
    text = author({"CLAUDE.md": "Two.\n", "AGENTS.md": "One.\n"}, "radian").hover("Two")
    assert "**Radian**: shadowed: AGENTS.md is read instead" in text


def test_a_skills_keys_arguments_and_first_line_are_explained(author):
    name = ".agents/skills/a/SKILL.md"
    writer = author({name: skill("a", "Fix issue #12", "allowed-tools: Read\n", "Do $ARGUMENTS now.\n")})

    assert "| **Radian, Codex, Gemini CLI**: | Ignored. |" in writer.hover("allowed")
    assert "| **Radian**: | Filled with the caller's arguments." in writer.hover("ARGUMENTS")
    assert "Read by Codex and Gemini CLI (9 characters):\n\n```text\nFix issue\n" in writer.hover("description")
    assert "| **Claude Code**: | does not look here |" in writer.hover("---")
    assert writer.hover("now") is None


def test_text_from_outside_the_boundary_is_never_shown(author, tmp_path):
    write(tmp_path, {"private.md": "Private words.\n"})
    files = {"AGENTS.md": "# Top\n@../private.md\n@link.md\n", "link.md": Link("../private.md")}
    writer = author({**files, "GEMINI.md": files["AGENTS.md"]})

    for name in ("AGENTS.md", "GEMINI.md"):
        for token in ("@../", "@link"):
            text = writer.open(name).hover(token)
            assert "outside" in text
            assert "Private words" not in text


def test_a_files_text_and_name_stay_text(author):
    name = "![x](y)`<b>.md"
    body = "````\n![i](https://a.test/i.png) <img src=x> [l](command:x)\n\x1b[31m\r```\n[l](x)\n"
    writer = author({"AGENTS.md": f"@{name}\n", name: body}, "radian")

    text = writer.hover("@")
    page = MarkdownIt().enable("table").render(text)

    assert "a.test" in page
    assert not any(tag in page for tag in ("<img", "<a ", "<b>", "\x1b"))


def test_secrets_are_masked(author):
    files = {"AGENTS.md": "# Top\n@a.md\n", "a.md": f"Use {TOKEN} now.\n@.env\n", ".env": "PASSWORD=swordfish\n"}

    text = author(files, "radian").hover("@a")

    assert "Use •" in text
    assert "PASSWORD=•••" in text
    assert TOKEN[4:12] not in text
    assert "swordfish" not in text


def test_hidden_text_is_spelled_out(author):
    writer = author({"CLAUDE.md": "# Rules\n\nBe brief.\U000e0048\U000e0069\n"})

    assert writer.loud_codes() == ["file-hidden-text"]
    assert "Be brief.⟦hidden: Hi⟧" in writer.hover("brief")
    assert "Be brief.⟦hidden: Hi⟧" in writer.preview().text


def test_the_agents_in_use_lead(author):
    text = author({"CLAUDE.md": "# Top\n@AGENTS.md\n", "AGENTS.md": "Text\n"}).hover("# Top")

    assert text.index("Claude Code") < text.index("Codex") < text.index("Radian")
