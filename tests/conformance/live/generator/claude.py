"""What a project and a home hold for Claude Code."""

import json
import posixpath
from collections import Counter

from . import claude_calls, claude_plugins, claude_subagents, skills

GLOBS = ["src/**", "src/**/*.ts", "**/*.py", "*.md", "**/*.{ts,tsx}", "./src/**", "/src/**", "packages/*/app/**", "**"]
GLOBS += [
    "tests/*",
    "docs/",
    "**/*.test.*",
    "!**/*.test.ts",
    "*.sql",
    "{src,tests}/**/*",
    "**/*",
    "apps/**",
    "Makefile",
]
EXCLUDES = ["**/CLAUDE.local.md", "**/docs/**", "**/.claude/rules/**", "CLAUDE.md", "**/{src,vendor}/**/CLAUDE.md"]
EXCLUDES += ["**/AGENTS.md", "**/node_modules/**", "**/style.*", "$ROOT/repo/CLAUDE.md", "**/packages/*/CLAUDE.md"]
DENIED = ["Read(./docs/**)", "Read(*.json)", "Read(.env)", "Read(/CLAUDE.local.md)", "Read(~/docs/**)", "Bash(rm:*)"]
MODES = ["claude-md-and-agents-md", "claude-md-and-agents-md", "claude-md", "managed-only", "claude-md-or-agents-md"]


def furnish(project):
    dice = project.dice
    usual = {"AGENTS.md": 0.35, "CLAUDE.md": 0.85, ".claude/CLAUDE.md": 0.15, "CLAUDE.local.md": 0.12}
    names = usual if dice.chance(0.8) else {"AGENTS.md": 0.95, ".claude/AGENTS.md": 0.1, "CLAUDE.md": 0.05}
    for folder, odds in project.places().items():
        for name, share in names.items():
            if dice.chance(odds * share):
                project.instructions(f"{folder}/{name}")
        _dot_claude(project, folder, odds * 0.45)
    if dice.chance(0.25):
        project.instructions("home/.claude/CLAUDE.md")
    _dot_claude(project, "home", 0.15)
    _settings(project)
    return {"touch": project.touches(), "unordered": _has_sibling_rules(project.tree)} | _extensions(project)


def _extensions(project):
    dice = project.dice
    for folder, odds in (project.places() | {"home": 0.3}).items():
        if dice.chance(odds * 0.5):
            claude_subagents.install(project, f"{folder}/.claude/agents")
    plugins, names = claude_plugins.install(project) if dice.chance(0.45) else ([], [])
    return {"plugins": plugins, "run": dice.chance(0.6) and claude_calls.call(project, names)}


def _dot_claude(project, folder, odds):
    dice = project.dice
    if dice.chance(odds * 0.7):
        for name in dice.some(["style.md", "testing.md", "api/rest.md", "cursor.mdc", ".draft.md"], 1, 2):
            project.instructions(f"{folder}/.claude/rules/{name}", _scope(dice))
    if dice.chance(odds):
        skills.install(project, f"{folder}/.claude/skills")
    if dice.chance(odds * 0.3):
        for name in dice.some(["deploy", "fix", "git/commit"], 1, 2):
            project.add(f"{folder}/.claude/commands/{name}.md", project.encode(skills.skill_text(dice, name)))


def _scope(dice):
    if dice.chance(0.3):
        return ""
    globs = dice.some(GLOBS, 1, 3)
    value = dice.weighted(
        {
            "".join(f'\n  - "{glob}"' for glob in globs): 8,
            "".join(f"\n  - {glob}" for glob in globs): 3,
            " " + json.dumps(globs): 3,
            " " + ", ".join(globs): 3,
            f' "{",".join(globs)}"': 2,
            f" [{', '.join(globs)}]": 1,
        }
    )
    other = dice.mostly("", "description: Style rules\n", "description: Use when: editing\n", "alwaysApply: false\n")
    return f"---\n{other}{dice.mostly('paths', 'globs', odds=0.9)}:{value}\n---\n"


def _settings(project):
    dice = project.dice
    files = ["home/.claude/settings.json", f"{project.repo}/.claude/settings.json"]
    for path in [*files, f"{project.repo}/.claude/settings.local.json", f"{project.cwd}/.claude/settings.json"]:
        values = {}
        if dice.chance(0.06):
            values["claudeMdExcludes"] = dice.some(EXCLUDES, 1, 2)
        if dice.chance(0.05):
            values["permissions"] = {"deny": dice.some(DENIED, 1, 3)}
        if dice.chance(0.05):
            states = ["on", "off", "name-only", "user-invocable-only"]
            values["skillOverrides"] = {name: dice.choice(states) for name in dice.some(skills.NAMES, 1, 4)}
        if dice.chance(0.02):
            values["skillListingMaxDescChars"] = 2000
        if path.startswith("home/.claude") and dice.chance(0.15):
            values["pluginConfigs"] = {"agents-md@builtin": {"options": {"instructionFiles": dice.choice(MODES)}}}
        if values and dice.chance(0.08):
            project.add(path, "// team settings\n" + json.dumps(values))
        project.settings(path, values)
    if dice.chance(0.15):
        approval = {f"$ROOT/{project.repo}": {"hasClaudeMdExternalIncludesApproved": True}}
        project.settings("home/.claude.json", {"projects": approval})


def _has_sibling_rules(tree):
    """Claude Code takes the rules of one folder in the file system's order."""
    rules = [path for path in tree if "/.claude/rules/" in path and posixpath.splitext(path)[1] == ".md"]
    return any(count > 1 for count in Counter(path.split("/.claude/rules/")[0] for path in rules).values())
