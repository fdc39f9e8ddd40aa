"""What one agent in use gets, and another does not."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.paths import child, is_inside
from agentreads.files.repository import git_ignores
from agentreads.model.finding import Severity
from agentreads.model.load import Load
from agentreads.model.skill import SKILL_FILE
from agentreads.rules.phrasing import WHO, S
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.text.wording import listed

NOT_READ = Rule(
    "file-not-read",
    Severity.INFO,
    """An agent in use gets none of the project's instructions, or none of its skills.

    Gemini CLI does not read `AGENTS.md` unless `context.fileName` names it, and Codex does not read `CLAUDE.md`. Claude
    Code looks for skills in `.claude/skills`, and the others in `.agents/skills`. Reported once at the repository root,
    and only for an agent in use that finds nothing there.
    """,
    needs_use=True,
)


@NOT_READ.on(Load)
def _not_read(context: Context, load: Load) -> Iterator[Problem]:
    if load.launch.cwd == context.site.root and not load.launch.touches:
        yield from _no_instructions(context, load)
        yield from _no_skills(context, load)


def _no_instructions(context: Context, load: Load) -> Iterator[Problem]:
    root = context.site.root
    if any(is_inside(file.path, root) for file in load.files):
        return
    paths = (child(root, name) for agent in context.site.known for name in agent.context_names if name.endswith(".md"))
    source = next((source for source in map(context.fs.source, paths) if source and source.text.strip()), None)
    if source and not _is_in_own_plugin(context, load, source.path):
        own = next(name for name in context.agent.context_names if "override" not in name)
        sentences = (
            f"{WHO} read{S} no instructions in this project, and never this file.",
            f"{WHO} look{S} for {own}.",
        )
        yield Problem(source.path, context.top(source.path), sentences)


def _is_in_own_plugin(context: Context, load: Load, path: str) -> bool:
    root, plugins = context.site.root, context.agent.plugins
    if plugins is None or not context.fs.present(root, (plugins.mark,)):
        return False
    loads = plugins.installed(context.fs, load.launch._replace(plugins=(root,)), (root,))
    return any(file.real == path for each in loads for file in each.files)


def _no_skills(context: Context, load: Load) -> Iterator[Problem]:
    fs, root, skills = context.fs, context.site.root, context.agent.skills
    if skills is None or any(fs.entry(child(root, own)).exists for own in skills.roots):
        return
    if any(skill.plugin and is_inside(skill.plugin.folder, root) for skill in load.skills.skills):
        return
    if any(git_ignores(fs, root, child(root, own), "/") for own in skills.roots):
        return  # A tool makes it.
    for other in dict.fromkeys(other for agent in context.site.known if agent.skills for other in agent.skills.roots):
        paths = (child(root, f"{other}/{name}/{SKILL_FILE}") for name in sorted(fs.names(child(root, other))))
        if source := next(filter(None, map(fs.source, paths)), None):
            where = listed(skills.roots, "and")
            sentences = (
                f"{WHO} never see{S} the skills in {other}.",
                f"{WHO} look{S} in {where}, which may be a link.",
            )
            yield Problem(source.path, context.top(source.path), sentences)
            return
