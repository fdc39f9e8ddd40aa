"""A tree under construction: the repository, its folders, and the files that instructions import."""

import json
import posixpath

from .markdown import Markdown

FOLDERS = ["src", "src/api", "src/api/v2", "packages/web", "packages/web/app", "Apps/Mobile", "docs", "tests"]
FOLDERS += ["01-intro", ".github", "my service", "lib/données", "node_modules/dep", "vendor/lib"]
DOC_FOLDERS = {"": 8, "docs": 8, "docs/guides": 2, ".ai": 1, "_shared": 0.5, "2024": 0.5, "team notes": 0.4}
STEMS = ["style", "testing", "README", "api-guide", "db_schema", "CONTRIBUTING", "setup.local", "arch", "git"]
ODD_STEMS = ["01-start", "_index", "__init__", "règles", "設計", "a+b", "notes(old)", "[id]", "my notes", "v1.2"]
EXTENSIONS = {".md": 80, ".txt": 3, ".json": 3, ".MD": 1, ".mdc": 2, ".mdx": 1, ".py": 2, ".yaml": 1, "": 2, ".tf": 1}
SOURCES = ["index.ts", "main.py", "App.tsx", "util.test.ts", "notes.md", "Makefile", "Schema.SQL"]
IGNORED = ["node_modules/", "*.local.md", "vendor/", "/docs", "*.py", "app/", "!main.py", "src/api/*", ".claude/"]
MAX_FILES = 70


class Project:
    def __init__(self, dice):
        self.dice = dice
        self.tree = {}
        self.written = []
        self.repo = dice.weighted({"repo": 6, "work/repo": 2, "home/code/repo": 2})
        self.folders = [f"{self.repo}/{folder}" for folder in dice.some(FOLDERS, 1, 4)]
        self.cwd = dice.mostly(self.repo, *self.folders, odds=0.65)
        for folder in self.folders:
            self.add(f"{folder}/.keep", "")
        if dice.chance(0.9):
            self.add(f"{self.repo}/.git/HEAD", "ref: refs/heads/main\n")
            for name in ("objects", "refs"):  # Claude Code asks git what is ignored, and git wants these.
                self.add(f"{self.repo}/.git/{name}", {"dir": True})
        if dice.chance(0.08):
            self.add(f"{dice.choice(self.folders)}/.git/HEAD", "ref: refs/heads/main\n")
        if dice.chance(0.3):
            self.add(f"{self.repo}/.gitignore", "\n".join(dice.some(IGNORED, 1, 4)) + "\n")

    def add(self, path, entry):
        """Put an entry in the tree, unless one is already at, above or below that path."""
        if any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in self.tree):
            return False
        self.tree[path] = entry
        return True

    def link(self, path, target):
        relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{path}"))
        return self.add(path, {"link": self.dice.mostly(relative, f"$ROOT/{target}", odds=0.9)})

    def settings(self, path, values):
        if values:
            self.add(path, json.dumps(values, indent=2) + "\n")

    def places(self):
        """Each folder that might hold instructions, with the odds that it does."""
        odds = {}
        for folder in self.folders:
            while folder != self.repo:
                odds[folder] = 0.45
                folder = posixpath.dirname(folder)
        above = posixpath.dirname(self.repo)
        return {self.repo: 0.92} | odds | ({above: 0.2} if above else {})

    def touches(self):
        dice = self.dice
        inside = [folder for folder in (self.repo, *self.folders) if f"{folder}/".startswith(f"{self.cwd}/")]
        touched = []
        for _ in range(dice.weighted({0: 4, 1: 4, 2: 2, 3: 1})):
            path = f"{dice.choice(inside if dice.chance(0.93) else self.folders)}/{dice.choice(SOURCES)}"
            if self.add(path, "content\n"):
                touched.append(posixpath.relpath(f"/{path}", f"/{self.cwd}"))
        return touched

    def encode(self, text):
        """The text as some editor saved it."""
        dice = self.dice
        if dice.chance(0.1):
            text = text.replace("\n", "\r\n")
        if dice.chance(0.04):
            text = "\ufeff" + text
        if dice.chance(0.015) and "$ROOT" not in text:
            return {"hex": text.encode(dice.mostly("cp1252", "utf-16"), errors="replace").hex()}
        return text

    def instructions(self, path, head=None):
        """A context file, or one of the things that stand in for one."""
        dice = self.dice
        folder = posixpath.dirname(path)
        siblings = [other for other in self.written if posixpath.dirname(other) == folder]
        kind = dice.weighted({"text": 84, "blank": 3, "link": 4, "sibling": 8 if siblings else 0, "dangling": 1})
        if kind == "text":
            self.write(path, 0, head)
        elif kind == "blank":
            self.add(path, dice.choice(["", "\n", "  \n\n", "<!-- nothing yet -->\n"]))
        elif kind == "link":
            target = f"{dice.mostly(f'{self.repo}/.ai', 'home/dotfiles', odds=0.7)}/{dice.choice(STEMS)}.md"
            self.write(target, 0, head)
            self.link(path, target)
        elif kind == "dangling":
            self.link(path, f"{folder}/gone.md")
        elif dice.chance(0.5):
            self.link(path, siblings[0])
        else:
            self.add(path, f"@{posixpath.basename(siblings[0])}\n")

    def write(self, path, depth, head=None):
        dice = self.dice
        if not self.add(path, ""):
            return
        self.written.append(path)
        markdown = Markdown(dice, lambda: "@" + self._spell(self._target(path, depth), path))
        if depth and dice.chance(0.7):
            text = f"Notes in {posixpath.basename(path)}.\n"
        elif depth and dice.chance(0.3):
            text = self._chain(path)
        else:
            if head is None:
                head = markdown.frontmatter() if dice.chance(0.1) else ""
            text = head + (markdown.document(1, 3) if depth or head else markdown.document(1, 8))
        self.tree[path] = self.encode(text)

    def _chain(self, path):
        """Files that each import the next, to reach the agents' depth limits."""
        stem = f"part{len(self.tree)}"
        length = self.dice.randint(1, 6)
        for number in range(length):
            following = f"@{stem}-{number + 1}.md\n" if number + 1 < length else ""
            self.add(f"{posixpath.dirname(path)}/{stem}-{number}.md", f"Part {number}.\n{following}")
        return f"Continued in @{stem}-0.md\n"

    def _target(self, importer, depth):
        dice = self.dice
        if dice.chance(0.14) or len(self.tree) > MAX_FILES:
            return dice.choice(self.written)
        if dice.chance(0.02):
            return dice.choice(self.folders)
        base = dice.weighted({posixpath.dirname(importer): 75, self.repo: 20, "home": 3, "shared": 2})
        stem = dice.choice(ODD_STEMS if dice.chance(0.12) else STEMS)
        path = posixpath.join(base, dice.weighted(DOC_FOLDERS), stem + dice.weighted(EXTENSIONS))
        if dice.chance(0.04):
            real = f"{dice.mostly(self.repo, 'shared')}/real/{stem}.md"
            self.write(real, depth + 1)
            self.link(path, real)
        elif dice.chance(0.92):
            self.write(path, depth + 1)
        return path

    def _spell(self, target, importer):
        dice = self.dice
        relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{importer}"))
        from_root = posixpath.relpath(f"/{target}", f"/{self.repo}")
        spellings = {f"./{relative}": 20, f"$ROOT/{target}": 3, f"/{from_root}": 2, f"docs/../{relative}": 1}
        spellings |= {relative.replace("/", "\\"): 1, relative.lower(): 1, from_root: 7} | {relative: 65}
        if target.startswith("home/"):
            spellings["~" + target.removeprefix("home")] = 30
        spelling = dice.weighted(spellings)
        return spelling.replace(" ", "\\ ") if dice.chance(0.6) else spelling
