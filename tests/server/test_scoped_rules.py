"""Hovers, lenses, completion and the preview of rules with a scope, through the real server."""

from tests.server.test_completion import Typing
from tests.server.test_views import HAS_VIEWS, ask
from tests.support.client import uri
from tests.support.trees import write

CLAUDE, COPILOT, CURSOR = ".claude/rules/a.md", ".github/instructions/a.instructions.md", ".cursor/rules/a.mdc"
SKILL = ".claude/skills/ship/SKILL.md"
CODE = {"a.ts": "", "src/api/b.ts": "", "src/api/c.ts": "", "src/ui/d.ts": "", "out/e.ts": "", ".gitignore": "out/\n"}


def rule(fields):
    return f"---\n{fields}\n---\nBe brief.\n"


def test_a_glob_says_what_it_matches_for_each_agent(repo, editor):
    files = {CLAUDE: rule('paths: ["*.ts", "lib/**"]'), COPILOT: rule('applyTo: "src/api/**, **/*.ts"')}
    files["opencode.json"] = '{"instructions": ["out/*.ts"]}'
    client = editor(write(repo, CODE | files | {SKILL: rule("description: Ship.\npaths: src/**/*.ts, !d.ts")}))
    for name in (*files, SKILL):
        client.open(repo / name)

    assert "Code and Copilot CLI**: matches 4 files, such as `a.ts`, " in client.hover(repo / CLAUDE, "*.ts")
    assert "matches no file" in client.hover(repo / CLAUDE, "lib")
    assert "**Copilot CLI**: matches 2 files: `src/api/b.ts`, `src/api/c.ts`" in client.hover(repo / COPILOT, "api")
    assert "**OpenCode**: matches 1 file: `out/e.ts`" in client.hover(repo / "opencode.json", "out")
    assert "Globs, parted by commas" in client.hover(repo / COPILOT, "applyTo")
    assert "leaves out 1 file: `src/ui/d.ts`" in client.hover(repo / SKILL, "d.ts")


def test_a_lens_says_when_a_rule_loads_and_the_preview_shows_it(repo, editor):
    client = editor(write(repo, CODE | {CURSOR: ""}), capabilities=HAS_VIEWS)
    client.open(repo / CURSOR)
    for fields, when, note, arrives in [
        ("alwaysApply: true", "always", "a.mdc, ", True),
        ("globs: src/api/*", "when a matching file is touched (2 files)", "After Cursor has read src/api/b.ts", True),
        ("globs: lib/*", "when a matching file is touched (there is none)", "no file matches lib/*", False),
        ("description: API", "when the model asks for it, by its description", "the model may ask for it", False),
        ("alwaysApply: false", "only when the user mentions it", "until the user mentions it", False),
    ]:
        client.edit(repo / CURSOR, rule(fields))
        lenses = client.request("textDocument/codeLens", {"textDocument": {"uri": uri(repo / CURSOR)}})
        assert lenses[0]["command"]["title"] == f"Cursor: loads {when}"
        preview = ask(client, "preview", repo / CURSOR)
        assert note in preview["marks"][0]["label"]
        assert ("Be brief." in preview["text"]) is arrives


def test_the_preview_of_other_agents_rules_and_of_a_skill(repo, editor):
    files = {CLAUDE: rule("paths: src/ui/**"), COPILOT: rule("applyTo: src/ui/**") + "More.\n"}
    files[SKILL] = rule("description: Ship it.\npaths: src/ui/**")
    client = editor(write(repo, CODE | files), capabilities=HAS_VIEWS)
    for name, text in ((CLAUDE, "Be brief."), (COPILOT, "More."), (SKILL, "- ship: Ship it.")):
        preview = ask(client, "preview", repo / name, agent="copilot" if name == COPILOT else "claude")
        assert "has read src/ui/d.ts" in preview["marks"][0]["label"]
        assert text in preview["text"]


def test_keys_values_and_folders_complete(repo, editor):
    client = editor(write(repo, CODE | dict.fromkeys((CLAUDE, COPILOT, CURSOR, SKILL), "")))
    claude, copilot, cursor, skill = (Typing(client, repo / name) for name in (CLAUDE, COPILOT, CURSOR, SKILL))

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
