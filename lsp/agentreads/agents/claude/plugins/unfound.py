"""Skills, commands and subagents that lie in a plugin, look meant for it, and never register."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.claude.frontmatter import read_header
from agentreads.agents.claude.plugins import OWN_FOLDER
from agentreads.agents.claude.plugins.skills import command_files, plugin_skills
from agentreads.files.disk import Kind
from agentreads.files.paths import child, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import skill_files
from agentreads.model.load import LoaderIssue, LoaderIssueKind
from agentreads.model.plugin import Plugin
from agentreads.model.skill import SKILL_FILE
from agentreads.text.spans import Span, first_line
from agentreads.text.wording import count, excerpt

_NEVER = "Claude Code never finds this skill"
_NOT_SHIPPED = ("node_modules", "deprecated", "archive", "archived", "drafts", "templates", "examples", "tests")


def unfound(fs: Snapshot, plugins: tuple[Plugin, ...]) -> Iterator[LoaderIssue]:
    """The plugins share one folder. What any of them registers is found."""
    if not plugins:
        return
    found = {fs.identity(skill.path) for skill in plugin_skills(fs, plugins) if skill.path}
    found |= {fs.identity(path) for plugin in plugins for path in plugin.subagent_files}
    folder = plugins[0].folder
    missed = [each for each in _beside_the_manifest(fs, folder) if fs.identity(each[0]) not in found]
    if not any(plugin.chooses_skills for plugin in plugins):
        missed += _in_skills(fs, child(folder, "skills"), found)
    for top in dict.fromkeys(path for plugin in plugins for path in plugin.command_paths):
        message = "Claude Code skips this link: a plugin's commands must be files of their own."
        links = [path for _, path in command_files(fs, top) if path != top and fs.entry(path).is_link]
        yield from (_issue(fs.place(path), Span(0, 0), message) for path in links if fs.identity(path) not in found)
    for path, message in missed:
        if source := fs.source(path):
            yield _issue(source.path, first_line(source.text), message)


def _issue(path: str, span: Span, message: str) -> LoaderIssue:
    return LoaderIssue(LoaderIssueKind.UNDISCOVERED, path, span, message)


def _below(fs: Snapshot, root: str) -> list[str]:
    def enters(folder: str) -> bool:
        return name_of(folder)[0] not in "._" and name_of(folder) not in _NOT_SHIPPED

    return skill_files(fs, root, range(1, 5), enters=enters, nests=False)


def _beside_the_manifest(fs: Snapshot, folder: str) -> Iterator[tuple[str, str]]:
    misplaced = child(folder, f"{OWN_FOLDER}/skills")
    if fs.entry(misplaced).is_folder and not fs.entry(misplaced).is_link:
        message = f"{_NEVER}: a plugin's `skills` folder belongs beside `{OWN_FOLDER}`, not in it."
        yield from ((path, message) for path in _below(fs, misplaced))
    for name, kind in (("commands", "command"), ("agents", "subagent")):
        misplaced = child(folder, f"{OWN_FOLDER}/{name}")
        if fs.entry(misplaced).is_folder and not fs.entry(misplaced).is_link:
            where = f"a plugin's `{name}` folder belongs beside `{OWN_FOLDER}`, not in it"
            paths = [path for _, path in command_files(fs, misplaced) if name_of(path).lower() != "readme.md"]
            yield from ((path, f"Claude Code never finds this {kind}: {where}.") for path in paths)


def _in_skills(fs: Snapshot, root: str, found: set[str]) -> Iterator[tuple[str, str]]:
    lost = [path for path in _below(fs, root) if fs.identity(path) not in found]
    if fs.entry(top := child(root, SKILL_FILE)).is_file:
        if hidden := [path for path in lost if parent(parent(path)) == root]:
            others = f"the {count(len(hidden), 'skill')} beside it" if hidden[1:] else "the skill beside it"
            cause = "Claude Code takes this file for the only skill in `skills/`"
            yield top, f"{cause}, and never finds {others}. Move it into a folder of its own."
        return
    for path in lost:
        group = excerpt(relative(parent(parent(path)), parent(root)))
        yield path, f'{_NEVER}: it looks one folder below `skills/`. List "./{group}" under `skills` in plugin.json.'
    for name, kind in sorted(fs.names(root).items()):
        path = child(root, name)
        if kind is Kind.FILE and name.endswith(".md") and name.lower() != "readme.md" and _is_like_a_skill(fs, path):
            yield path, f"{_NEVER}: it must be a file named SKILL.md, in a folder of its own."
        elif kind is Kind.FOLDER and not fs.present(path, (SKILL_FILE,)):
            misnamed = [child(path, each) for each in fs.names(path) if each.lower() == SKILL_FILE.lower()]
            yield from ((each, f"{_NEVER} on Linux: the name must be SKILL.md.") for each in misnamed)


def _is_like_a_skill(fs: Snapshot, path: str) -> bool:
    source = fs.source(path)
    return source is not None and all(source.parsed(read_header).fields.get(key) for key in ("name", "description"))
