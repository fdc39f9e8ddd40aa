"""Subagents, with the slips that make one vanish or change its tools."""

from . import skills

NAMES = ["reviewer", "Planner", "db-admin", "test_runner", "writer"]
TOOLS = ["Read, Grep", "Read Grep Glob", "[Read, Bash]", "\n  - Read\n  - Bash(git diff:*)", '"*"', "", "[]", "read"]
OTHER_KEYS = ["model: sonnet", "model: nonsense", "color: red", "memory: project", "memory: always", "hooks: []"]
OTHER_KEYS += ["allowed-tools: Read", "disallowedTools: Write, Read", "skills: [deploy]", "maxTurns: many", "hooks:"]
OTHER_KEYS += ["when_to_use: After edits", "permissionMode: plan", "# a comment"]


def install(project, root):
    dice = project.dice
    for name in dice.some(NAMES, 1, 3):
        path = f"{root}/" + dice.mostly("%s.md", "team/%s.md", "%s.MD", ".%s.md", "%s.txt", odds=0.75) % name
        if dice.chance(0.93):
            project.add(path, project.encode(text(dice, name)))
        else:
            project.add(real := f"{project.repo}/.ai/agents/{name}.md", text(dice, name))
            project.link(path, real)


def text(dice, name):
    if dice.chance(0.05):
        return "# Notes\n\nNo frontmatter.\n"
    lines = [dice.mostly("name: %s", 'name: "%s"', "name: My %s", "name: team:%s", "Name: %s", "name: %s-2") % name]
    if dice.chance(0.94):
        description = dice.weighted(skills.DESCRIPTIONS)
        odd = (f'"{description}"', f"|\n  {description}\n  More.", f">-\n  {description}", f"{description}\\nMore.", "")
        lines.append(f"description: {dice.mostly(description, *odd, odds=0.7)}")
    if dice.chance(0.6):
        lines.append(f"tools: {dice.choice(TOOLS)}")
    lines += {key.partition(":")[0]: key for key in dice.some(OTHER_KEYS, 0, 2)}.values()
    return "\n".join(["---", *lines, "---", "You help.\n"])
