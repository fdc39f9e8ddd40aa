"""The repositories that are measured. They are seeded."""

import random

from tests.support.trees import REPOSITORY, write

WORDS = (  # noqa: SIM905
    "build test deploy schema cache queue worker client server token session config module package release review "
    "the a to of and with before after each every never always when run keep write read check update"
).split()
IGNORED = "node_modules/\ndist/\nbuild/\n*.log\n.env\n__pycache__/\ncoverage/\n"
MENTIONS = "Ask @platform before you add @types/node.\n\n"
EDITED = "apps/payments/AGENTS.md"


def sentence(dice, words=12):
    return " ".join(dice.choices(WORDS, k=words)).capitalize() + "."


def section(dice):
    """About 450 bytes of a heading, prose, a list and a fence."""
    items = "".join(f"- {sentence(dice, 7)} Use `make {dice.choice(WORDS)}`.\n" for _ in range(3))
    fence = f"```sh\nmake {dice.choice(WORDS)}\n```\n"
    return f"## {sentence(dice, 3)[:-1]}\n\n{sentence(dice)} {sentence(dice)} {sentence(dice)}\n\n{items}\n{fence}\n"


def prose(dice, sections):
    return "".join(section(dice) for _ in range(sections))


def skill_files(dice, folder, name, more=""):
    description = f"{sentence(dice, 10)} Use when {sentence(dice, 8).lower()}"
    head = f"---\nname: {name}\ndescription: {description}\n{more}---\n\n"
    body = f"# {name}\n\n{prose(dice, 4)}See [the reference](reference.md).\n"
    return {f"{folder}/{name}/SKILL.md": head + body, f"{folder}/{name}/reference.md": prose(dice, 1)}


def scoped_rule(dice, folder, number, glob):
    """Claude Code's and Cursor's take turns."""
    if number % 2:
        name, head = f".cursor/rules/area{number}.mdc", f"globs: {glob}\nalwaysApply: false"
    else:
        name, head = f".claude/rules/area{number}.md", f'paths:\n  - "{glob}"'
    return {folder + name: f"---\n{head}\n---\n\n{prose(dice, 1)}"}


def package_folder(number):
    return f"packages/group{number // 25}/pkg{number}"


def edited_file(dice):
    """10 KB with imports: the file that the server benchmarks type in."""
    text = "# Payments\n\n@docs/guide.md\n\n"
    while len(text) < 10_000:
        text += section(dice)
    return {EDITED: text + "@docs/api.md\n"} | {
        f"apps/payments/docs/{name}.md": prose(dice, 3) for name in ("guide", "api")
    }


def tiny(root):
    dice = random.Random(0)
    files = {**REPOSITORY, ".gitignore": IGNORED, "AGENTS.md": f"# Project\n\n{prose(dice, 4)}@docs/style.md\n"}
    return write(root, files | {"docs/style.md": prose(dice, 2)} | edited_file(dice))


def long_file(root, sections):
    """The tiny repository, but the edited file has 60 KB, with a line of mentions after so many sections."""
    dice = random.Random(3)
    text = "# Payments\n\n@docs/guide.md\n\n"
    while len(text) < 60_000:
        text += prose(dice, sections) + MENTIONS
    return write(tiny(root), {EDITED: text + "@docs/api.md\n"})


def monorepo(root):
    """With the traces of two agents, whose folders at the root hold the scoped rules."""
    write(root, {"CLAUDE.md": "@AGENTS.md\n"})
    return _monorepo(root, "")


def monorepo_without_traces(root):
    """The scoped rules are one folder down, where they show no agent to be in use."""
    return _monorepo(root, "packages/")


def _monorepo(root, rules_folder):
    """20,000 files, with 1,000 context files, 200 skills and 40 scoped rules."""
    dice = random.Random(1)
    tiny(root)
    for number in range(1000):
        package = package_folder(number)
        name = ("AGENTS.md", "AGENTS.md", "CLAUDE.md", "AGENTS.md", "GEMINI.md")[number % 5]
        missing = "@docs/gone.md\n" if number % 100 == 0 else ""
        files = {f"{package}/{name}": f"# pkg{number}\n\n{MENTIONS}{prose(dice, 3)}@docs/guide.md\n{missing}"}
        files[f"{package}/docs/guide.md"] = prose(dice, 2)
        files |= {f"{package}/src/file{index}.ts": "export {};\n" for index in range(18 - (number % 5 < 2))}
        if number % 5 == 0:
            files |= skill_files(dice, f"{package}/{('.agents', '.claude')[number % 2]}/skills", f"task-{number}")
        if number % 25 == 0:
            group = f"packages/group{number // 25}".removeprefix(rules_folder)
            files |= scoped_rule(dice, rules_folder, number // 25, f"{group}/**/*.ts")
        write(root, files)
    return root


def skills(root):
    """3,000 in plugins. A third have nested frontmatter."""
    dice = random.Random(2)
    write(root, REPOSITORY)
    for number in range(3000):
        metadata = f'metadata:\n  author: team{number % 7}\n  version: "1.{number % 10}"\n' if number % 3 == 0 else ""
        write(root, skill_files(dice, f"plugins/plugin{number // 30}/skills", f"task-{number}", metadata))
    return root


def scoped_rules(root, scale):
    """For each unit of scale: 90 scoped rules at the root, and 300 launches."""
    dice = random.Random(4)
    write(tiny(root), {"CLAUDE.md": "@AGENTS.md\n", ".github/copilot-instructions.md": prose(dice, 1)})
    for number in range(300 * scale):
        package = package_folder(number)
        name = ("AGENTS.md", "CLAUDE.md")[number % 2]
        write(root, {f"{package}/{name}": prose(dice, 1), f"{package}/src/index.ts": "export {};\n"})
    for number in range(90 * scale):
        glob = f"{package_folder(number * 3)}/**/*.ts"
        if number % 3:
            write(root, scoped_rule(dice, "", number, glob))
        else:
            text = f'---\napplyTo: "{glob}"\n---\n\n{prose(dice, 1)}'
            write(root, {f".github/instructions/area{number}.instructions.md": text})
    return root


def root_skills(root, scale):
    """For each unit of scale: 60 skills at the root, and 90 launches with one more each."""
    dice = random.Random(5)
    tiny(root)
    for number in range(60 * scale):
        write(root, skill_files(dice, f"{('.agents', '.claude')[number % 2]}/skills", f"shared-{number}"))
    for number in range(90 * scale):
        package = package_folder(number)
        own = skill_files(dice, f"{package}/{('.agents', '.claude')[number % 2]}/skills", f"task-{number}")
        write(root, own | {f"{package}/AGENTS.md": prose(dice, 1)})
    return root


def ignored_folders(root, scale):
    """For each unit of scale: 300 lines of `.gitignore` in five shapes, and 200 folders that they ignore."""
    dice = random.Random(6)
    shapes = ("out{}/", "/packages/*/*/out{}/", "**/out{}/**", "out{}-*/", "*[._]out{}*")
    names = ("out{}", "out{}", "out{}", "out{}-debug", "gen.out{}")
    lines = "".join(shapes[number % 5].format(number) + "\n" for number in range(300 * scale))
    write(tiny(root), {".gitignore": IGNORED + lines, "CLAUDE.md": "@AGENTS.md\n"})
    write(root, scoped_rule(dice, "", 0, "packages/**/*.ts") | scoped_rule(dice, "", 1, "packages/**/*.ts"))
    for number in range(200 * scale):
        package = package_folder(number)
        ignored = f"{package}/{names[number % 5].format(number)}"
        files = {f"{ignored}/AGENTS.md": prose(dice, 1), f"{package}/src/index.ts": "export {};\n"}
        write(root, files | {f"{package}/AGENTS.md": prose(dice, 1)})
    return root
