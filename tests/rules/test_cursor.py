"""What an author trips on in Cursor, and the fixes."""

import pytest

from tests.rules.fixture import Checker
from tests.support.trees import Link

RULE = ".cursor/rules/a.mdc"
PROJECT = {".git/HEAD": "ref: refs/heads/main\n", "src/a.ts": "", "src/a.tsx": ""}
ALWAYS = "---\nalwaysApply: true\n---\nBody\n"
SKILL = "---\nname: x\ndescription: Does it.\n---\nBody\n"
LONG = "".join(f"Line {number} of what every agent must know.\n" for number in range(20))


@pytest.fixture
def checker(tmp_path):
    return Checker(tmp_path)


def rule(fields, end="\n"):
    return f"---\n{fields}\n---\nBody\n".replace("\n", end)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("written", "said", "fixed"),
    [
        ('globs: ["*.ts", "*.tsx"]', '`["*.ts"` results', "globs: *.ts,*.tsx"),
        ('globs: ["src/**"]', "for a pattern", "globs: src/**"),
        ('globs: "*.ts", "*.tsx"', "every comma", "globs: *.ts,*.tsx"),
        ("globs: src/*.{ts,tsx}", "`src/*.{ts` results", "globs: src/*.ts,src/*.tsx"),
        ('globs: [\n  "*.ts",\n  "*.tsx"\n]\nalwaysApply: false', "YAML", "globs: *.ts,*.tsx\nalwaysApply: false"),
        ("globs: *.ts # code", "for a pattern", "# code\nglobs: *.ts"),
        ("globs:\n- *.ts\n- *.tsx", "no pattern", "globs: *.ts,*.tsx"),
        ("globs:\n  - *.ts\n\n  - *.tsx", "before `*.tsx`", "globs: *.ts,*.tsx"),
        ("description: d\nglobs: []", "never sends the description", "description: d\nglobs:"),
        ("paths:\n  - src/**", "not `paths`", "paths:\n  - src/**\nglobs: src/**"),
        ("Globs: src/**", "not `Globs`", "globs: src/**"),
        ("alwaysApply: True", "mentions it", "alwaysApply: true"),
        ('description: d\nalwaysApply: "true"', "asks for it", "description: d\nalwaysApply: true"),
        ("alwaysApply: true # all", "Only a plain", "# all\nalwaysApply: true"),
        ("description: >\n  Use when: x\n  or y", "only `>`", "description: Use when: x or y"),
        ('description: "One\n  two"', "one line", 'description: "One two"'),
        ("description:\n  One", "has none", "description: One"),
        ("description: a --- b\nglobs: *.ts", "ends the frontmatter", "description: a -- b\nglobs: *.ts"),
    ],
)
def test_a_fix_keeps_the_rule_working(checker, written, said, fixed, end):
    (finding,) = checker.run(PROJECT | {RULE: rule(written, end)})
    assert (finding.code, finding.severity.label) == ("rule-scope-ignored", "warning")
    assert said in finding.message
    assert checker.fix(finding) == rule(fixed, end)
    assert not checker.run()


@pytest.mark.parametrize(
    "fields",
    [
        "globs: *.ts, src/**\ndescription: >\n  Not sent",
        'globs: "*.ts,src/**"',
        'globs:\n  - "*.{ts,tsx}"',
        "globs: [as]rc/**",
        "globs: *.ts\npaths:\n  - src/**",
        "description: Use when: x #1\nglobs:\nalwaysApply: False",
        "description:\nglobs: \nalwaysApply: true",
        'globs: ["**/*"]\nalwaysApply: true',
        "globs: []\nalwaysApply: true",
    ],
)
def test_sound_rules(checker, fields):
    assert not checker.run(PROJECT | {RULE: rule(fields)})


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({".cursor/rules/b.md": rule("description: d")}, [("file-misnamed", "warning")]),
        ({".cursor/rules/b.MDC": ALWAYS}, [("file-misnamed", "warning")]),
        ({".cursor/rules/README.md": "A", ".cursor/rules/AGENTS.md": "B"}, []),
        ({".cursor/rules/x/SKILL.md": SKILL, ".cursor/rules/x/notes.md": "A"}, []),
        ({RULE: "# Title\n"}, [("rule-scope-ignored", "warning")]),
        ({RULE: ALWAYS.encode("utf-16")}, []),
        ({RULE: rule("alwaysApply: false")}, [("rule-scope-ignored", "hint")]),
        ({RULE: rule("alwaysApply: true\nglobs: src/**")}, [("rule-scope-ignored", "info")]),
        ({"AGENTS.md": "@docs/a.md\n", "docs/a.md": "A"}, [("import-unsupported", "warning")]),
        ({"AGENTS.md": "A\n", "CLAUDE.md": "@AGENTS.md\n"}, []),
        ({"AGENTS.md": LONG, "CLAUDE.md": Link("AGENTS.md")}, []),
        ({"AGENTS.md": LONG, "CLAUDE.md": LONG + "More.\n"}, [("file-repeated", "info")]),
        ({"AGENTS.md": LONG, ".cursorrules": LONG}, [("file-repeated", "info")]),
        ({".cursor/skills/x/SKILL.md": SKILL.replace("Does", "When:")}, [("skill-frontmatter-invalid", "error")]),
        (
            {".cursor/skills/x/SKILL.md": SKILL, ".claude/skills/x/SKILL.md": SKILL + "More"},
            [("skill-name-duplicate", "error")],
        ),
        ({f"build/{RULE}": ALWAYS}, [("file-not-read", "info")]),
        ({"src/.cursorrules": "A"}, [("file-not-read", "info")]),
    ],
)
def test_findings(checker, files, found):
    findings = checker.run(PROJECT | {RULE: ALWAYS} | files, "cursor")
    assert [(each.code, each.severity.label) for each in findings if each.code != "file-drifted"] == found
