"""Plugins, loaded by a flag, from the user's skills or through a marketplace."""

import json

from . import claude_calls, claude_subagents, skills

PATHS = {
    "skills": ["./extra", ["./extra/lint"], ["./skills/deploy", "./gone"], "./", "extra", "./skills/"],
    "commands": ["./more", ["./commands/fix.md"], ["./commands", "./more/tidy.md"], "./gone", "commands"],
    "agents": [["./agents/reviewer.md"], "./agents/writer.md", "./agents", []],
}
METADATA = [{"version": "1.0.0"}, {"author": {"name": "A team"}}, {"keywords": "one"}, {"homepage": "https://a.test"}]


def install(project):
    """The folders for `--plugin`, and the names that a call may try."""
    dice = project.dice
    folders, names = [], []
    for name in dice.some(["kit", "dev-tools"], 1, 2):
        way = dice.weighted({"flag": 6, "user": 1, "marketplace": 3})
        folder = f"home/.claude/skills/{name}" if way == "user" else f"{project.repo}/market-{name}/plugins/{name}"
        _furnish(project, folder, name)
        names += [f"{name}:job", f"{name}:job", f"{name}:fix"]
        if way == "flag":
            folders.append(folder)
        elif way == "marketplace":
            _list_in_marketplace(project, f"{project.repo}/market-{name}", name)
    return folders, names


def _furnish(project, folder, name):
    dice = project.dice
    project.add(f"{folder}/skills/job/SKILL.md", claude_calls.text(dice))
    places = ["skills/deploy", "skills/pdf tools", "skills/group/deep", "extra/lint", "extra/docs"]
    for place in dice.some(places, 0, 3) + ["skills"] * dice.chance(0.05) + ["."] * dice.chance(0.1):
        path = f"{folder}/{place}/SKILL.md".replace("/./", "/")
        project.add(path, project.encode(skills.skill_text(dice, place.rpartition("/")[2].strip(".") or "top")))
    for place in dice.some(["commands/fix", "commands/git/commit", "more/tidy"], 1, 3):
        project.add(f"{folder}/{place}.md", dice.mostly(claude_calls.text, claude_calls.body)(dice))
    if dice.chance(0.5):
        claude_subagents.install(project, f"{folder}/agents")
    if dice.chance(0.9):
        manifest = {"name": dice.mostly(name, "Other", "a b", "", odds=0.9)} | dice.mostly(*METADATA, {"version": 1})
        written = json.dumps(manifest | _paths(dice, 0.18))
        written = dice.mostly(written, "\ufeff" + written, written[:-1] + ",}", odds=0.94)
        project.add(f"{folder}/.claude-plugin/plugin.json", written)


def _paths(dice, odds):
    return {key: dice.choice(values) for key, values in PATHS.items() if dice.chance(odds)}


def _list_in_marketplace(project, folder, name):
    dice, market = project.dice, f"{name}-market"
    entry = {"name": name, "source": dice.mostly(f"./plugins/{name}", f"plugins/{name}", odds=0.9)} | _paths(dice, 0.12)
    entry |= {"strict": False} if dice.chance(0.15) else {}
    listing = {"name": market, "plugins": [entry]} | ({"owner": {"name": "A team"}} if dice.chance(0.95) else {})
    project.settings(f"{folder}/.claude-plugin/marketplace.json", listing)
    path = "home/.claude/settings.json"
    written = project.tree.get(path, "{}")
    if written.startswith("{"):
        values = json.loads(written)
        source = {"source": "directory", "path": f"$ROOT/{folder}"}
        values.setdefault("extraKnownMarketplaces", {})[market] = {"source": source}
        values.setdefault("enabledPlugins", {})[f"{name}@{market}"] = dice.chance(0.92)
        project.tree[path] = json.dumps(values)
