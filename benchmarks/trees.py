"""The repositories that are measured. They are seeded, and nearly clean, as a repository that is checked in CI is."""

import random

from tests.support.trees import REPOSITORY, write

WORDS = (  # noqa: SIM905
    "build test deploy schema cache queue worker client server token session config module package release review "
    "the a to of and with before after each every never always when run keep write read check update"
).split()
IGNORED = "node_modules/\ndist/\nbuild/\n*.log\n.env\n__pycache__/\ncoverage/\n"


def sentence(dice, words=12):
    return " ".join(dice.choices(WORDS, k=words)).capitalize() + "."


def section(dice):
    """About 450 bytes of a heading, prose, a list and a fence."""
    items = "".join(f"- {sentence(dice, 7)} Use `make {dice.choice(WORDS)}`.\n" for _ in range(3))
    fence = f"```sh\nmake {dice.choice(WORDS)}\n```\n"
    return f"## {sentence(dice, 3)[:-1]}\n\n{sentence(dice)} {sentence(dice)} {sentence(dice)}\n\n{items}\n{fence}\n"


def prose(dice, sections):
    return "".join(section(dice) for _ in range(sections))


def skill_files(dice, folder, name):
    head = f"---\nname: {name}\ndescription: {sentence(dice, 10)} Use when {sentence(dice, 8).lower()}\n---\n\n"
    body = f"# {name}\n\n{prose(dice, 4)}See [the reference](reference.md).\n"
    return {f"{folder}/{name}/SKILL.md": head + body, f"{folder}/{name}/reference.md": prose(dice, 1)}


def edited_file(dice):
    """10 KB with imports: the file that the server benchmarks type in."""
    text = "# Payments\n\n@docs/guide.md\n\n"
    while len(text) < 10_000:
        text += section(dice)
    return {"apps/payments/AGENTS.md": text + "@docs/api.md\n"} | {
        f"apps/payments/docs/{name}.md": prose(dice, 3) for name in ("guide", "api")
    }


def tiny(root):
    dice = random.Random(0)
    files = {**REPOSITORY, ".gitignore": IGNORED, "AGENTS.md": f"# Project\n\n{prose(dice, 4)}@docs/style.md\n"}
    return write(root, files | {"docs/style.md": prose(dice, 2)} | edited_file(dice))


def monorepo(root, scale=1):
    """For each unit of scale: 20,000 files, of which 1,000 are context files with imports and 200 are skills."""
    dice = random.Random(1)
    tiny(root)
    for number in range(1000 * scale):
        package = f"packages/group{number // 25}/pkg{number}"
        name = ("AGENTS.md", "AGENTS.md", "CLAUDE.md", "AGENTS.md", "GEMINI.md")[number % 5]
        missing = "@docs/gone.md\n" if number % 100 == 0 else ""
        files = {f"{package}/{name}": f"# pkg{number}\n\n{prose(dice, 3)}@docs/guide.md\n{missing}"}
        files[f"{package}/docs/guide.md"] = prose(dice, 2)
        files |= {f"{package}/src/file{index}.ts": "export {};\n" for index in range(18 - (number % 5 < 2))}
        if number % 5 == 0:
            files |= skill_files(dice, f"{package}/{('.agents', '.claude')[number % 2]}/skills", f"task-{number}")
        write(root, files)
    return root


def skills(root, count=3000):
    dice = random.Random(2)
    write(root, REPOSITORY)
    for number in range(count):
        write(root, skill_files(dice, f"plugins/plugin{number // 30}/skills", f"task-{number}"))
    return root
