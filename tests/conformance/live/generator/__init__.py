"""Random, realistic trees in the case format. The same agent, seed and index always give the same tree."""

from . import claude, codex, copilot, gemini, opencode
from .dice import Dice
from .project import Project

FURNISH = {
    "claude": claude.furnish,
    "codex": codex.furnish,
    "gemini": gemini.furnish,
    "copilot": copilot.furnish,
    "opencode": opencode.furnish,
}


def generate(agent, seed, index):
    project = Project(Dice(f"{agent}/{seed}/{index}"))
    extra = FURNISH[agent](project)
    case = {"agent": agent, "name": f"fuzz/{seed}-{index}", "tree": project.tree, "cwd": project.cwd, "home": "home"}
    return case | {key: value for key, value in extra.items() if value or key == "plugins"}
