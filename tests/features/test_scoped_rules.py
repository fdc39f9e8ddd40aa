"""Hovers, lenses, completion and the preview of rules with a scope."""

from tests.support.trees import rule

CLAUDE, COPILOT, CURSOR = ".claude/rules/a.md", ".github/instructions/a.instructions.md", ".cursor/rules/a.mdc"
SKILL = ".claude/skills/ship/SKILL.md"
CODE = {"a.ts": "", "src/api/b.ts": "", "src/api/c.ts": "", "src/ui/d.ts": "", "out/e.ts": "", ".gitignore": "out/\n"}


def test_a_glob_says_what_it_matches_for_each_agent(author):
    files = {CLAUDE: rule('paths: ["*.ts", "lib/**"]'), COPILOT: rule('applyTo: "src/api/**, **/*.ts"')}
    files["opencode.json"] = '{"instructions": ["out/*.ts"]}'
    writer = author(CODE | files | {SKILL: rule("description: Ship.\npaths: src/**/*.ts, !d.ts")})

    assert "Code and Copilot CLI**: matches 4 files, such as `a.ts`, " in writer.open(CLAUDE).hover("*.ts")
    assert "matches no file" in writer.open(CLAUDE).hover("lib")
    assert "**Copilot CLI**: matches 2 files: `src/api/b.ts`, `src/api/c.ts`" in writer.open(COPILOT).hover("api")
    assert "**OpenCode**: matches 1 file: `out/e.ts`" in writer.open("opencode.json").hover("out")
    assert "Globs, separated by commas" in writer.open(COPILOT).hover("applyTo")
    assert "leaves out 1 file: `src/ui/d.ts`" in writer.open(SKILL).hover("d.ts")


def test_a_lens_says_when_a_rule_loads_and_the_preview_shows_it(author):
    writer = author({CURSOR: ""} | CODE)
    for fields, when, note, arrives in [
        ("alwaysApply: true", "always", "a.mdc, ", True),
        ("globs: src/api/*", "when a matching file is touched (2 files)", "After Cursor has read src/api/b.ts", True),
        ("globs: lib/*", "when a matching file is touched (there is none)", "no file matches lib/*", False),
        ("description: API", "when the model asks for it, by its description", "the model may ask for it", False),
        ("alwaysApply: false", "only when the user mentions it", "until the user mentions it", False),
    ]:
        writer.type(rule(fields))
        assert writer.lenses()[0] == f"Cursor: loads {when}"
        preview = writer.preview()
        assert note in preview.marks[0].label
        assert ("Be brief." in preview.text) is arrives


def test_the_preview_of_other_agents_rules_and_of_a_skill(author):
    files = {CLAUDE: rule("paths: src/ui/**"), COPILOT: rule("applyTo: src/ui/**") + "More.\n"}
    files[SKILL] = rule("description: Ship it.\npaths: src/ui/**")
    writer = author(CODE | files)
    for name, text in ((CLAUDE, "Be brief."), (COPILOT, "More."), (SKILL, "- ship: Ship it.")):
        preview = writer.open(name).preview("copilot" if name == COPILOT else "claude")
        assert "has read src/ui/d.ts" in preview.marks[0].label
        assert text in preview.text


def test_keys_values_and_folders_complete(author):
    files = CODE | dict.fromkeys((CLAUDE, COPILOT, CURSOR, SKILL), "")
    claude, copilot, cursor, skill = (author(files).open(name) for name in (CLAUDE, COPILOT, CURSOR, SKILL))

    assert claude.labels(rule("‸"))[0] == "paths"
    assert copilot.labels(rule("description: A\n‸")) == ["applyTo", "excludeAgent", "paths"]
    assert cursor.labels("---\n‸") == ["description", "globs", "alwaysApply"]
    assert cursor.accept(rule("alwaysApply:‸"), "true") == rule("alwaysApply: true")
    assert copilot.labels(rule("excludeAgent: ‸")) == ["code-review", "cloud-agent"]
    assert cursor.labels(rule("globs: ‸")) == ["src/", ".claude/", ".cursor/", ".github/"]
    assert claude.accept(rule('paths:\n  - "src/a‸"'), "api/") == rule('paths:\n  - "src/api/"')
    assert copilot.accept(rule("applyTo: '*.md, src/‸**/*.ts'"), "ui/") == rule("applyTo: '*.md, src/ui/**/*.ts'")
    assert skill.labels(rule("paths: [src/‸]")) == ["**", "api/", "ui/"]
    assert cursor.labels(rule("description: src/‸")) == cursor.labels(rule("globs: *.{ts,‸")) == []
