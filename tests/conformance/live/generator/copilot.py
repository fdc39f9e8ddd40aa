"""What a project and a home hold for Copilot CLI."""

import json

from . import skills
from .claude import GLOBS

NAMES = {".github/copilot-instructions.md": 0.5, "AGENTS.md": 0.55, "CLAUDE.md": 0.3, "GEMINI.md": 0.1}
NAMES |= {".claude/CLAUDE.md": 0.1, "agents.md": 0.03, "CLAUDE.local.md": 0.03}
RULES = {
    ".github/instructions": ["style.instructions.md", "api/rest.instructions.md", "Tests.INSTRUCTIONS.md", "notes.md"],
    ".claude/rules": ["style.md", "testing.md", "api/rest.md", "api-v2.md", "cursor.mdc", ".draft.md"],
}
ALL_GLOBS = [*GLOBS, "src", "*", "**/*.{ts, tsx}", "**/*.@(ts|py)", "src/**.ts", "**/[A-Z]*", "**/api/**", "**/*.ts"]
OTHER_KEYS = ["description: Style rules", "description: Use when: editing", "description: 'a | b'", "name: Style"]
OTHER_KEYS += [
    "description: >\n  Two\n  lines",
    "excludeAgent: coding-agent",
    'excludeAgent: ["code-review"]',
    "# note",
]


def furnish(project):
    dice = project.dice
    for folder, odds in project.places().items():
        for name, share in NAMES.items():
            if dice.chance(odds * share):
                project.instructions(f"{folder}/{name}")
        for root, share in {".github/instructions": 0.6, ".claude/rules": 0.25}.items():
            if dice.chance(odds * share):
                _rules(project, f"{folder}/{root}", RULES[root])
        for root in (".github/skills", ".agents/skills", ".claude/skills"):
            if dice.chance(odds * 0.25):
                skills.install(project, f"{folder}/{root}", 1, 4)
        if dice.chance(odds * 0.15):
            for name in dice.some(["deploy", "fix", "git/commit"], 1, 2):
                project.add(f"{folder}/.claude/commands/{name}.md", project.encode(skills.skill_text(dice, name)))
    if dice.chance(0.04):
        for number in dice.times(25, 60):
            text = f"---\nname: bulk-{number}\ndescription: {'Does <one> thing. ' * dice.randint(5, 40)}\n---\n"
            project.add(f"{project.repo}/.agents/skills/bulk-{number}/SKILL.md", text)
    _home(project)
    return {"touch": project.touches()}


def _home(project):
    dice = project.dice
    if dice.chance(0.2):
        project.instructions("home/.copilot/copilot-instructions.md")
    if dice.chance(0.12):
        _rules(project, "home/.copilot/instructions", RULES[".github/instructions"])
    for root in ("home/.copilot/skills", "home/.agents/skills", "home/.claude/skills", "shared/skills"):
        if dice.chance(0.1):
            skills.install(project, root)
    values = {}
    if dice.chance(0.1):
        values["disabledSkills"] = dice.some(skills.NAMES, 1, 3)
    if dice.chance(0.1):
        values["skillDirectories"] = dice.some(
            ["$ROOT/shared/skills", "skills", ".ai/skills", "~/.claude/skills"], 1, 2
        )
    if dice.chance(0.06):
        values["ignoredSkillsLocations"] = dice.some(["~/.agents/skills", f"$ROOT/{project.repo}/.claude/skills"], 1, 2)
    project.settings("home/.copilot/settings.json", values)


def _rules(project, root, names):
    for name in project.dice.some(names, 1, 3):
        project.instructions(f"{root}/{name}", _frontmatter(project.dice, "paths" if ".claude" in root else "applyTo"))


def _frontmatter(dice, key):
    if dice.chance(0.15):
        return ""
    globs = dice.some(ALL_GLOBS, 1, 3)
    value = dice.weighted(
        {
            f' "{",".join(globs)}"': 8,
            f" '{', '.join(globs)}'": 5,
            " " + ", ".join(globs): 3,
            " " + json.dumps(globs): 2,
            "".join(f'\n  - "{glob}"' for glob in globs): 3,
            "".join(f"\n  - {glob}" for glob in globs): 1,
            f" [{', '.join(globs)}]": 1,
            " " + json.dumps(globs)[1:-1]: 1,
        }
    )
    lines = [f"{dice.mostly(key, 'applyTo', 'paths', 'globs', 'applyto', odds=0.85)}:{value}"]
    lines += dice.some(OTHER_KEYS, 0, 2)
    dice.shuffle(lines)
    return "\n".join([dice.mostly("---", "--- ", "\n---", odds=0.94), *lines, "---\n"])
