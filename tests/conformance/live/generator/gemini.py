"""What a project and a home hold for Gemini CLI."""

import json

from . import skills
from .project import IGNORED

NAMES = {"AGENTS.md": 0.35, "GEMINI.md": 0.85, "CONTEXT.md": 0.08, ".github/copilot-instructions.md": 0.05}


def furnish(project):
    dice = project.dice
    for folder, odds in project.places().items():
        for name, share in NAMES.items():
            if dice.chance(odds * share):
                project.instructions(f"{folder}/{name}")
    for name, odds in {"AGENTS.md": 0.08, "GEMINI.md": 0.25}.items():
        if dice.chance(odds):
            project.instructions(f"home/.gemini/{name}")
    for folder, odds in {"home": 0.15, project.repo: 0.2, project.cwd: 0.4}.items():
        for root in (".gemini/skills", ".agents/skills"):
            if dice.chance(odds):
                skills.install(project, f"{folder}/{root}", 1, 4)
    project.settings("home/.gemini/settings.json", _settings(project))
    for folder in (project.repo, project.cwd):
        if values := _settings(project):
            comment = dice.mostly("", "// team settings\n", "/* shared */ ")
            project.add(f"{folder}/.gemini/settings.json", comment + json.dumps(values))
    if dice.chance(0.1):
        project.add(f"{project.repo}/.geminiignore", "\n".join(dice.some(IGNORED, 1, 3)) + "\n")
    return {"touch": project.touches()}


def _settings(project):
    dice = project.dice
    context = {}
    if dice.chance(0.25):
        context["fileName"] = "AGENTS.md" if dice.chance(0.3) else dice.some(list(NAMES), 1, 3)
    if dice.chance(0.04):
        context["memoryBoundaryMarkers"] = dice.some([".git", ".keep", ".gitignore"], 0, 2)
    if dice.chance(0.05):
        context["importFormat"] = dice.mostly("flat", "tree")
    if dice.chance(0.03):
        context["includeDirectories"] = [f"$ROOT/{dice.choice(project.folders)}"]
    if dice.chance(0.03):
        context["fileFiltering"] = {dice.choice(["respectGitIgnore", "respectGeminiIgnore"]): False}
    values = {"context": context} if context else {}
    if dice.chance(0.07):
        disabled = {"disabled": [name.lower() for name in dice.some(skills.NAMES, 1, 3)]}
        values["skills"] = dice.mostly(disabled, {"enabled": False})
    return values
