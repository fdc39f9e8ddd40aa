"""What a project and a home hold for Codex."""

import json

from . import skills

FALLBACKS = ["CLAUDE.md", "TEAM_GUIDE.md", ".github/copilot-instructions.md", " CLAUDE.md "]
NAMES = {"CLAUDE.md": 0.25, "AGENTS.md": 0.8, "AGENTS.override.md": 0.1, "TEAM_GUIDE.md": 0.08, "agents.md": 0.03}
POLICIES = [
    "policy:\n  allow_implicit_invocation: false\n",
    'interface:\n  display_name: "Tool"\npolicy:\n  allow_implicit_invocation: true\n',
    "interface:\n  short_description: Use when: x\npolicy:\n  allow_implicit_invocation: false\n",
    "policy: {allow_implicit_invocation: false}\n",
]


def furnish(project):
    dice = project.dice
    for folder, odds in project.places().items():
        for name, share in NAMES.items():
            if dice.chance(odds * share):
                project.instructions(f"{folder}/{name}", _bulk(dice))
        for root, share in {".agents/skills": 0.6, ".codex/skills": 0.2, ".claude/skills": 0.05}.items():
            if dice.chance(odds * share):
                skills.install(project, f"{folder}/{root}", 1, 4)
    for name, odds in {"AGENTS.md": 0.25, "AGENTS.override.md": 0.06}.items():
        if dice.chance(odds):
            project.instructions(f"home/.codex/{name}")
    for root in ("home/.agents/skills", "home/.codex/skills"):
        if dice.chance(0.15):
            skills.install(project, root)
    _skill_extras(project)
    _config(project)
    return {}


def _bulk(dice):
    """Now and then, enough text to meet the default budget."""
    if dice.chance(0.9):
        return None
    line = dice.choice(["- Keep each change small and tested.\n", "- 変更は小さく保つこと。\n"])
    return line * dice.randint(400, 1000)


def _skill_extras(project):
    dice = project.dice
    for path in [path for path in project.tree if path.endswith("/SKILL.md")]:
        if dice.chance(0.08):
            project.add(path.replace("SKILL.md", "agents/openai.yaml"), dice.choice(POLICIES))
    if dice.chance(0.08):
        folder = dice.choice([".claude-plugin", ".codex-plugin", ".cursor-plugin"])
        project.settings(f"{project.repo}/{folder}/plugin.json", dice.mostly({"name": "kit"}, {"version": "1.0.0"}))


def _config(project):
    dice = project.dice
    lines = _keys(dice)
    if dice.chance(0.08):
        lines.append(f"project_root_markers = {json.dumps(dice.some(['.git', '.keep', '.gitignore', '.hg'], 0, 2))}")
    if dice.chance(0.7):
        lines += ["[features]", "omit_skill_descriptions = false"]
    if dice.chance(0.4):
        level = dice.mostly("trusted", "untrusted", odds=0.85)
        lines += [f'[projects."$ROOT/{dice.mostly(project.repo, project.cwd)}"]', f'trust_level = "{level}"']
    paths = [f'path = "$ROOT/{path}"' for path in project.tree if path.endswith("/SKILL.md")]
    if paths and dice.chance(0.15):
        selector = dice.choice(paths) if dice.chance(0.5) else f'name = "{dice.choice(skills.NAMES)}"'
        lines += ["[[skills.config]]", selector, f"enabled = {dice.mostly('false', 'true')}"]
    project.add("home/.codex/config.toml", "\n".join(lines) + "\n")
    for folder in (project.repo, project.cwd):
        if dice.chance(0.25):
            tail = dice.mostly("", "[features]\nomit_skill_descriptions = false", "skills.include_instructions = false")
            project.add(f"{folder}/.codex/config.toml", "\n".join([*_keys(dice), tail]) + "\n")


def _keys(dice):
    lines = []
    if dice.chance(0.25):
        lines.append(f"project_doc_max_bytes = {dice.mostly(dice.randint(50, 1500), 0, 65536, 65536)}")
    if dice.chance(0.3):
        lines.append(f"project_doc_fallback_filenames = {json.dumps(dice.some(FALLBACKS, 1, 3))}")
    return lines
