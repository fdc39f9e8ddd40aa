"""Hovers through the real server."""

from markdown_it import MarkdownIt

from tests.support.trees import Link, skill, write

RADIAN = {"agents": ["radian"]}
TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4"


def hover(repo, editor, files, name, needle, options=None):
    write(repo, files)
    client = editor(repo, options=options)
    client.open(repo / name)
    return client.hover(repo / name, needle)


def test_an_import_shows_its_expanded_text_and_its_cost(repo, editor):
    files = {"AGENTS.md": "# Top\n@a.md\n", "a.md": "Outer.\n@b.md\n", "b.md": "Inner." + "." * 6547}

    text = hover(repo, editor, files, "AGENTS.md", "@a", RADIAN)

    assert "**Radian**: imports 6.4 KiB, about 1,641 tokens, 10% of the 64 KiB budget" in text
    assert "```markdown\nOuter.\nInner..." in text
    assert "more is not shown" in text


def test_text_is_shown_once_with_a_table_where_agents_differ(repo, editor):
    text = hover(repo, editor, {"AGENTS.md": "# Top\nSee @a.md.\n", "a.md": "The text.\n"}, "AGENTS.md", "@a")

    assert text.count("The text.") == 1
    assert "| **Radian**: | leaves it literal: `a.md.` does not exist |" in text
    assert "| **cast, Codex**: | leaves it literal: no imports |" in text
    assert "| **Claude Code**: | imports 10 B, about 3 tokens |" in text


def test_a_token_in_code_and_one_past_the_cut_say_so(repo, editor):
    files = {"AGENTS.md": "# Top\n`@b.md`\n" + "x" * 70_000 + "\n@a.md\n", "a.md": "A.\n", "b.md": "B.\n"}
    assert hover(repo, editor, files, "AGENTS.md", "@b", RADIAN) == "**Radian**: leaves it literal: it stands in code"
    assert "past the size limit" in hover(repo, editor, {}, "AGENTS.md", "@a", RADIAN)


def test_the_first_line_tells_who_loads_the_file_in_what_order(repo, editor):
    files = {"AGENTS.md": "r" * 1024, "web/AGENTS.md": "# Web\n" + "w" * 1018}

    text = hover(repo, editor, files, "web/AGENTS.md", "# Web")

    assert "| **Codex**: | loads it · after `AGENTS.md` · 2/32 KiB (6%) |" in text
    assert "| **Gemini CLI**: | never reads it |" in text


def test_a_shadowed_file_names_the_winner(repo, editor):
    text = hover(repo, editor, {"AGENTS.md": "One.\n", "CLAUDE.md": "Two.\n"}, "CLAUDE.md", "Two", RADIAN)
    assert "**Radian**: shadowed: AGENTS.md is read instead" in text


def test_a_skills_keys_arguments_and_first_line_are_explained(repo, editor):
    name = ".agents/skills/a/SKILL.md"
    write(repo, {name: skill("a", "Fix issue #12", "allowed-tools: Read\n", "Do $ARGUMENTS now.\n")})
    client, path = editor(repo), repo / name
    client.open(path)

    assert "| **Radian, Codex, Gemini CLI**: | Ignored. |" in client.hover(path, "allowed")
    assert "| **Radian**: | Filled with the caller's arguments." in client.hover(path, "ARGUMENTS")
    assert "Read by Codex and Gemini CLI (9 characters):\n\n```text\nFix issue\n" in client.hover(path, "description")
    assert "| **Claude Code**: | does not look here |" in client.hover(path, "---")
    assert client.hover(path, "now") is None


def test_text_from_outside_the_boundary_is_never_shown(repo, editor, tmp_path):
    write(tmp_path, {"private.md": "Private words.\n"})
    files = {"AGENTS.md": "# Top\n@../private.md\n@link.md\n", "link.md": Link("../private.md")}
    write(repo, {**files, "GEMINI.md": files["AGENTS.md"]})
    client = editor(repo)

    for name in ("AGENTS.md", "GEMINI.md"):
        client.open(repo / name)
        for token in ("@../", "@link"):
            text = client.hover(repo / name, token)
            assert "outside" in text
            assert "Private words" not in text


def test_a_files_text_and_name_stay_text(repo, editor):
    name = "![x](y)`<b>.md"
    body = "````\n![i](https://a.test/i.png) <img src=x> [l](command:x)\n\x1b[31m\r```\n[l](x)\n"
    write(repo, {"AGENTS.md": f"@{name}\n", name: body})
    client = editor(repo, options=RADIAN)
    client.open(repo / "AGENTS.md")

    text = client.hover(repo / "AGENTS.md", "@")
    page = MarkdownIt().enable("table").render(text)

    assert "a.test" in page
    assert not any(tag in page for tag in ("<img", "<a ", "<b>", "\x1b"))


def test_secrets_are_masked(repo, editor):
    files = {"AGENTS.md": "# Top\n@a.md\n", "a.md": f"Use {TOKEN} now.\n@.env\n", ".env": "PASSWORD=swordfish\n"}

    text = hover(repo, editor, files, "AGENTS.md", "@a", RADIAN)

    assert "Use •" in text
    assert "PASSWORD=•••" in text
    assert TOKEN[4:12] not in text
    assert "swordfish" not in text
