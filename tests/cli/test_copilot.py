"""What an author trips on with Copilot CLI, through `check`."""

import json

import pytest

from agentreads.cli.main import main

RULE = ".github/instructions/a.instructions.md"
SKILL = ".github/skills/a/SKILL.md"
OWN = ".github/copilot-instructions.md"
SCOPE, INVALID = "rule-scope-ignored", "skill-frontmatter-invalid"


def rule(fields):
    return f"---\n{fields}\n---\nBody.\n"


def skill(fields=""):
    return f"---\nname: a\ndescription: Does a thing.\n{fields}\n---\nBody.\n"


@pytest.fixture
def check(tmp_path, capsys):
    def run(files, *options):
        for name, text in ({".git/HEAD": "", "src/a.ts": "", "lib/b.js": "", "docs/a.md": "A.\n"} | files).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        main(["check", str(tmp_path), "--agent", "copilot", "--format", "json", *options])
        return [found for found in json.loads(capsys.readouterr().out)["findings"] if found["severity"] != "hint"]

    return run


@pytest.mark.parametrize(
    ("files", "code", "words"),
    [
        ({"AGENTS.md": "Text.\n", "CLAUDE.md": "@AGENTS.md\n"}, "file-repeated", "AGENTS.md twice"),
        ({SKILL: skill("when: Use when: x")}, INVALID, "skips the skill"),
        ({SKILL: skill().replace("thing", "thing " * 200)}, "skill-description-too-long", "skips the skill"),
        ({RULE: "Body.\n"}, SCOPE, "has no `applyTo`"),
        ({RULE: rule("description: Style")}, SCOPE, "has no `applyTo`"),
        ({RULE: "```instructions\n" + rule("applyTo: src/**") + "```\n"}, SCOPE, "A code fence"),
        ({RULE: "---\napplyTo: src/**\nBody.\n"}, SCOPE, "open the file"),
        ({RULE: rule('applyTo: "**/*.ts, !lib/**"')}, SCOPE, "excludes nothing"),
        ({RULE: rule("applyTo: src/**\nexcludeAgent: coding-agent")}, SCOPE, "also names Copilot CLI"),
        ({f"pkg/{RULE}": rule("applyTo: app/**"), "pkg/app/a.ts": ""}, SCOPE, "Write `pkg/app/**`"),
        ({".github/instructions/a.md": rule("applyTo: src/**")}, "file-misnamed", "a.instructions.md"),
        ({".claude/CLAUDE.md": "Text.\n"}, "file-not-read", "at the root"),
        ({OWN: "@docs/a.md\n"}, "import-missing", "paths start from this file"),
        ({RULE: rule("applyTo: src/**") + "@../../docs/a.md\n"}, "import-unsupported", "in a rule"),
        ({"GEMINI.md": "@docs/a.md\n"}, "import-unsupported", "in GEMINI.md"),
        ({"AGENTS.md": "**@docs/a.md**\n"}, "import-punctuation", "**"),
        ({"AGENTS.md": "@Makefile\n", "Makefile": "all:\n"}, "import-not-recognized", "a dot or a slash"),
        (
            {SKILL: skill(), ".github/skills/SKILL.md": skill().replace(": a", ": skills")},
            "skill-not-discovered",
            "root",
        ),
        (
            {f".github/skills/s{n}/SKILL.md": rule(f"name: s{n}\ndescription: {'word ' * 80}") for n in range(35)},
            "skill-not-listed",
            "15,000",
        ),
    ],
)
def test_a_silent_failure_is_reported(check, files, code, words):
    (finding,) = check(files)
    assert finding["code"] == code
    assert words in finding["message"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        (RULE, "applyto: src/**", 'applyTo: "src/**"'),
        (RULE, "globs: *.ts", 'applyTo: "*.ts"'),
        (RULE, "applyTo: src", "applyTo: src/**"),
        (RULE, "applyTo: /src/**", "applyTo: src/**"),
        (RULE, 'applyTo: "**/*.{js, ts}"', 'applyTo: "**/*.{js,ts}"'),
        (RULE, 'applyTo: "**/*.@(js|ts)"', 'applyTo: "**/*.{js,ts}"'),
        (RULE, 'applyTo: ["src/**, lib/**"]', 'applyTo: "src/**,lib/**"'),
        (RULE, 'applyTo: "src/**", "lib/**"', 'applyTo: "src/**,lib/**"'),
        (RULE, "applyTo:\n  - **/*.ts", 'applyTo: "**/*.ts"'),
        (RULE, "applyTo: [**/*.ts, *.js]", 'applyTo: "**/*.ts,*.js"'),
        (RULE, "description: Style\napplyTo: **/*.ts", 'description: Style\napplyTo: "**/*.ts"'),
        (SKILL, "argument-hint: [file]", 'argument-hint: "[file]"'),
        (SKILL, "license: MIT\nallowed-tools:", "license: MIT"),
        (SKILL, 'user-invocable: "false"', "user-invocable: false"),
    ],
)
def test_a_fix_writes_what_vs_code_takes_too(check, tmp_path, path, before, after, end):
    write = rule if path == RULE else skill
    assert [found["code"] for found in check({path: write(before).replace("\n", end)})] == [
        SCOPE if path == RULE else INVALID
    ]
    assert check({}, "--fix", "--unsafe-fixes") == []
    assert (tmp_path / path).read_bytes().decode() == write(after).replace("\n", end)


@pytest.mark.parametrize(
    "files",
    [
        {RULE: rule("applyTo: **/*.ts")},
        {RULE: rule('applyTo: "**"')},
        {RULE: rule('applyTo: "src/**, **/*.{js,ts}, ./lib/*"\nexcludeAgent: code-review')},
        {".claude/rules/a.md": "Always.\n"},
        {".github/instructions/README.md": "About these.\n"},
        {"AGENTS.md": "Text.\n", "CLAUDE.md": "Text.\n", ".claude/CLAUDE.md": "Text.\n"},
        {OWN: "See (@../docs/a.md), and ask @alice or me@example.com.\n"},
        {SKILL: skill("argument-hint:\nallowed-tools: [Read]")},
    ],
)
def test_what_works_is_not_reported(check, files):
    assert check(files) == []
