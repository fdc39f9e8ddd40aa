"""What a project and a home hold for OpenCode."""

import json
import posixpath

from . import skills

NAMES = {"AGENTS.md": 0.6, "CLAUDE.md": 0.45, "CONTEXT.md": 0.1}
ROOTS = [".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"]
RULES = ["CONTRIBUTING.md", "docs/style.md", "docs/guides/api.md", "docs/.draft.md", "docs/Notes.MD", "rules/a1.txt"]
RULES += [".cursor/rules/ts.mdc", ".opencode/rules/git.md", "app/[id]/rules.md", "team notes/règles.md"]
ENTRIES = ["docs/*.md", "docs/**/*.md", "**/AGENTS.md", "packages/*/AGENTS.md", "*/CLAUDE.md", "**/*.mdc", "docs/**"]
ENTRIES += [".cursor/rules/*.md", ".cursor/rules/*.{md,mdc}", "rules/*.md", "./docs/style.md", "docs", "docs/", "*.md"]
ENTRIES += ["rules/a?.txt", "rules/[a-c][0-9].*", "{docs,rules}/*", "docs/@(style|api).md", "docs/!(style).md"]
ENTRIES += ["../CONTRIBUTING.md", "/docs/style.md", "!docs/style.md", "Use tabs.", "app/\\[id\\]/*.md", "AGENTS.md"]
ENTRIES += ["~/rules/*.md", "~/rules/**/*.md", "{env:HOME}/rules/me.md", "$ROOT/home/rules/me.md", "CLAUDE.md"]
ACTIONS = ["allow", "deny", "deny", "ask"]


def furnish(project):
    dice = project.dice
    for folder, odds in project.places().items():
        for name, share in NAMES.items():
            if dice.chance(odds * share):
                project.instructions(f"{folder}/{name}")
    for path, odds in {".config/opencode/AGENTS.md": 0.15, ".claude/CLAUDE.md": 0.2, "rules/me.md": 0.3}.items():
        if dice.chance(odds):
            project.instructions(f"home/{path}")
    for path in dice.some(RULES, 0, 6):
        project.add(f"{dice.mostly(project.repo, project.cwd)}/{path}", project.encode(f"Rules in {path}.\n"))
    _skills(project)
    places = {project.repo: 0.7, f"{project.repo}/.opencode": 0.2, project.cwd: 0.2, "home/.config/opencode": 0.2}
    for folder, odds in places.items():
        if dice.chance(odds):
            text = json.dumps(_settings(project), indent=2)
            text = dice.mostly(text, "// team settings\n" + text, text[:-2] + ",\n}", "\ufeff" + text)
            project.add(f"{folder}/{dice.mostly('opencode.json', 'opencode.jsonc', odds=0.7)}", text + "\n")
    # The file system orders the matches of one search. A read outside the working directory may ask the user.
    return {"touch": [path for path in project.touches() if not path.startswith("..")], "unordered": True}


def _skills(project):
    """No two share a name, as OpenCode's choice between them is a race."""
    dice = project.dice
    roots = [f"{folder}/{root}" for folder in (project.repo, project.repo, project.cwd, "home") for root in ROOTS]
    roots += [
        "home/.config/opencode/skills",
        f"{project.repo}/skills",
        f"{posixpath.dirname(project.cwd)}/x".strip("/"),
    ]
    for name in dice.some(skills.NAMES, 0, 8):
        shape = dice.mostly("%s/SKILL.md", "%s/skill.md", "group/%s/SKILL.md", "%s.md", ".%s/SKILL.md", odds=0.85)
        root, entry = dice.choice(roots), project.encode(skills.skill_text(dice, name))
        if dice.chance(0.9):
            project.add(f"{root}/{shape % name}", entry)
        else:
            project.add(f"{project.repo}/.ai/skills/{name}/SKILL.md", entry)
            project.link(f"{root}/{name}", f"{project.repo}/.ai/skills/{name}")


def _settings(project):
    dice = project.dice
    values = {"$schema": "https://opencode.ai/config.json"}
    if dice.chance(0.8):
        entries = dice.some(RULES, 0, 2) + dice.some(ENTRIES, 0, 3)
        # With no repository, a leading wildcard would search the whole machine.
        has_root = f"{project.repo}/.git/HEAD" in project.tree
        values["instructions"] = [entry for entry in entries if has_root or not entry.startswith("*")]
    if dice.chance(0.2):
        paths = dice.some(["skills", "./skills", ".ai/skills", "../x", "skills/*"], 1, 2)
        values["skills"] = dice.mostly({"paths": paths}, paths)
    if dice.chance(0.2):
        values["permission"] = _permission(dice)
    if dice.chance(0.05):
        values["agent"] = {dice.mostly("build", "plan"): {"permission": _permission(dice)}}
    if dice.chance(0.04):
        values["tools"] = {"skill": dice.chance(0.3)}
    return values


def _permission(dice):
    names = {name: dice.choice(ACTIONS) for name in dice.some([*skills.NAMES, "*", "d*", "*-*", "l?nt"], 1, 4)}
    reads = {path: dice.choice(ACTIONS[:3]) for path in dice.some(["*.py", "src/*", "*.ts", "docs/*"], 1, 2)}
    rules = {"skill": dice.mostly(names, "deny", "allow"), "read": reads, "*": "allow", "bash": "ask"}
    return {key: rules[key] for key in dice.some(list(rules), 1, 3)}
