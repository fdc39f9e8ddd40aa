"""Skills, with frontmatter in the many dialects that authors take for YAML."""

import json

NAMES = ["deploy", "pdf-tools", "review-pr", "db_migrate", "Release", "test.e2e", "write docs", "déployer", "lint"]
DESCRIPTIONS = {
    "Deploys the service to staging.": 10,
    "Extract text and tables from PDF files. Use when the user mentions PDFs, forms or scans.": 10,
    "Use when: the build fails": 4,
    "Reviews code. Triggers: review, audit, check PR #12": 2,
    "Fixes issue #12 in C# code": 2,
    "Use when the user says \"ship it\" or 'release'": 3,
    '"Quoted" words come first': 1,
    "It's for the team's <service> & its a > b checks": 2,
    "[beta] Drafts release notes": 1,
    "**Required** before any commit": 1,
    "`make` wrapper for @scope/pkg": 1,
    "@mentions and {templates}": 0.5,
    "Handles these cases:": 0.7,
    "See https://example.com/a#b for 100% of it": 1,
    "Reads C:\\data\\new files": 0.7,
    "Before --- and after": 0.5,
    "Génère la documentation — 日本語も 🚀": 2,
    "Two  spaces,\ta tab and a\u00a0hard space": 0.7,
    "- starts like a list": 0.3,
    "!important & urgent": 0.3,
}
NOT_TEXT = [
    "",
    '""',
    "null",
    "~",
    "true",
    "yes",
    "1.50",
    "2024-01-15",
    "[a, b]",
    "{a: b}",
    "\n  - one\n  - two",
    "TODO",
]
OTHER_KEYS = [
    "license: MIT",
    "version: 1.0.0",
    "allowed-tools: Read, Grep, Bash(git:*)",
    "allowed-tools: [Read, Write]",
    "allowed-tools:\n  - Read\n  - Bash(npm run *)",
    "tags:\n- one\n- two",
    "argument-hint: [file]",
    "argument-hint: [file] [mode]",
    "argument-hint: <issue-number>",
    'metadata:\n  author: someone\n  version: "1.0"',
    "metadata:\n  name: inner\n  short-description: Short: and sweet",
    'metadata: {"tool": {"emoji": "🔧"}}',
    "metadata:\n\tauthor: tabbed",
    "metadata: none",
    "compatibility: Requires: git, jq",
    "author: @alice",
    "when_to_use: When tests fail",
    "when_to_use:\n  - on deploy\n  - on rollback",
    "user-invocable: false",
    "disable-model-invocation: true",
    "disable-model-invocation: false",
    'disable-model-invocation: "yes"',
    'paths: "src/**"',
    "paths:\n  - '**/*.ts'",
    "# a comment",
    "",
]
BODIES = ["# Title\n\nDo the thing.\n", "\nFirst step.\n\n---\n\nSecond step.\n", "", "\n## Use <this> one\n"]


def install(project, root, least=1, most=3):
    """Fill a skill root. Names within it differ, as the winner there would depend on the file system."""
    dice = project.dice
    if dice.chance(0.06):
        real = f"{project.repo}/skills"
        project.link(root, real)
        root = real
    for name in dice.some(NAMES, least, most):
        shape = dice.mostly("%s/SKILL.md", "%s/skill.md", "group/%s/SKILL.md", "%s.md", ".%s/SKILL.md", odds=0.9)
        path = f"{root}/{shape % name}"
        entry = project.encode(skill_text(dice, name))
        if dice.chance(0.9):
            project.add(path, entry)
        else:
            real = f"{project.repo}/.ai/skills/{name}"
            project.add(f"{real}/SKILL.md", entry)
            project.link(*dice.mostly((f"{root}/{name}", real), (path, f"{real}/SKILL.md"), odds=0.7))


def skill_text(dice, name):
    body = dice.choice(BODIES)
    if dice.chance(0.04):
        return body
    lines = []
    if dice.chance(0.92):
        shapes = [
            'name: "%s"',
            "name: '%s'",
            "name: %s-v2",
            "name: My %s",
            "name: team:%s",
            "name: %s # id",
            "Name: %s",
        ]
        lines.append(dice.mostly("name: %s", *shapes, "name:  %s ", "name: %s" + "-long" * 13, odds=0.75) % name)
    for _ in range(dice.weighted({1: 94, 0: 4, 2: 2})):
        lines.append(dice.mostly("description:", "Description:", "description :", odds=0.97) + _description(dice))
    lines += dice.some(OTHER_KEYS, 0, 3)
    if dice.chance(0.15):
        dice.shuffle(lines)
    opener = dice.mostly("---", "--- ", "\n---", "<!-- generated -->\n---", odds=0.94)
    closer = dice.mostly("---", "--- ", "", "----", "...", odds=0.95)
    return "\n".join([opener, *lines, closer, body])


def _description(dice):
    first, second = dice.weighted(DESCRIPTIONS), dice.weighted(DESCRIPTIONS)
    if dice.chance(0.04):
        first += " Covers one more case." * dice.randint(40, 80)
    header = dice.choice(["|", ">", ">-", "|-", ">+", "> # note"])
    return dice.weighted(
        {
            f" {first}": 50,
            f" {json.dumps(first, ensure_ascii=dice.chance(0.2))}": 10,
            f' "{first}" ': 3,
            " '" + first.replace("'", "''") + "'": 5,
            f" {header}\n  {first}\n  {second}": 12,
            f" {header}\n  {first}\n\n  {second}\n    - indented": 4,
            f" {first}\n  {second}": 4,
            f"\n  {first}\n  {second}": 2,
            f' "{first}\n  {second}"': 2,
            f" {first}\n{second}": 1,
            f" {dice.choice(NOT_TEXT)}": 4,
            first: 0.5,
        }
    )
