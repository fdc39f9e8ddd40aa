"""Files that look meant for an agent, and that it never finds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Role, glob_matches
from agentreads.model.finding import Fix, Move, Severity
from agentreads.model.skill import SKILL_FILE
from agentreads.rules.rule import Context, Problem, Rule, Site
from agentreads.rules.subjects import Stray
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import BOM
from agentreads.text.wording import excerpt

MISNAMED = Rule(
    "file-misnamed",
    Severity.WARNING,
    """The name differs from the one that the agent looks for.

    `agents.md` at the root or `skill.md` in a skill root works on a file system that ignores case, and is not found on
    Linux. cast's manual calls its search case-insensitive, but it tries four exact names. A `.mdc` file in
    `.claude/rules` is not read either. `docs/agents.md` is not reported, and a spelling that some agent accepts, such
    as `AGENTS.MD`, is info.

    Fix: rename the file, and update the Markdown links to it (safe). It is not offered if the new name would hide a
    file that an agent reads now, or break a symbolic link or an entry in a manifest or in settings. It is unsafe for a
    `.md` file with no frontmatter among Copilot's or Cursor's rules, which may be notes, and where two files in a
    folder would get the same name.
    """,
)


def _skill_root(context: Context, stray: Stray) -> str | None:
    roots = (child(stray.folder, root) for root in (context.agent.skills.roots if context.agent.skills else ()))
    return next((root for root in roots if is_inside(stray.path, root)), None)


def _proper_path(context: Context, stray: Stray) -> str | None:
    agent, name, folder = context.agent, name_of(stray.path), parent(stray.path)
    written = relative(stray.path, stray.folder)
    if name.lower() == SKILL_FILE.lower():
        root = _skill_root(context, stray)
        is_misnamed = root and name != SKILL_FILE and not _outer_skill(context, root, stray.path)
        return child(folder, SKILL_FILE) if is_misnamed else None
    if any(glob_matches(pattern.glob, written) for pattern in agent.files):
        return None
    if known := next((known for known in agent.context_names if known.lower() == written.lower()), None):
        return child(folder, known.rpartition("/")[2])
    meant = next(filter(None, (pattern.meant_by(written) for pattern in agent.files)), None)
    if meant and (root := _skill_root(context, stray)) and _is_in_a_skill(context, root, stray.path):
        return None
    if (
        meant
        and _is_subagents(context, stray, child(stray.folder, meant))
        and not _is_like_a_subagent(context, stray.path)
    ):
        return None
    return child(stray.folder, meant) if meant and name.lower() != "readme.md" else None


def _is_subagents(context: Context, stray: Stray, proper: str) -> bool:
    """They are picked from a listing, so case counts on every system."""
    return any(is_inside(proper, child(stray.folder, folder)) for folder in context.agent.marks(Role.SUBAGENT))


def _is_like_a_subagent(context: Context, path: str) -> bool:
    source = context.fs.source(path)
    return source is not None and all(map(source.parsed(Frontmatter).field, ("name", "description")))


def _may_be_notes(context: Context, stray: Stray, proper: str) -> bool:
    """Plain Markdown among rules, with no frontmatter to say that it is one."""
    is_rule = any(is_inside(proper, child(stray.folder, folder)) for folder in context.agent.marks(Role.RULE))
    is_plain = stray.path.endswith(".md") and not context.fs.text(stray.path).lstrip(BOM + " \r\n").startswith("---")
    return is_rule and is_plain and proper.lower() != stray.path.lower()


@cached
def _claims(fs: Snapshot, site: Site, agent: Agent, top: str, folder: str) -> Counter[str | None]:
    """How many of a folder's files would get each name."""
    paths = (path for name in fs.names(folder) if fs.entry(path := child(folder, name)).is_file)
    return Counter(_proper_path(Context(fs, site, agent), Stray(path, top)) for path in paths)


@MISNAMED.on(Stray)
def _misnamed(context: Context, stray: Stray) -> Iterator[Problem]:
    proper, name = _proper_path(context, stray), name_of(stray.path)
    if proper is None or name_of(proper) in context.fs.names(parent(proper)):
        return
    path = context.fs.place(stray.path)
    moves = (Move(path, context.fs.place(proper)),)
    is_alone = _claims(*context, stray.folder, parent(stray.path))[proper] == 1
    if parent(proper) == parent(stray.path):
        is_by_case = proper.lower() == stray.path.lower() and not _is_subagents(context, stray, proper)
        where, to = " on Linux" if is_by_case else "", excerpt(name_of(proper))
        sentence = f"{WHO} never find{S} {excerpt(name)}{where}: the name must be {to}."
        fix = Fix(f"Rename to {to}", is_alone and not _may_be_notes(context, stray, proper), moves=moves)
    else:
        sentence = f"{WHO} never find{S} {excerpt(name)} here: it must be {context.short(proper)}."
        fix = Fix(f"Move to {context.short(proper)}", is_alone, moves=moves)
    is_accepted = any(name in agent.context_names for agent in context.site.known)
    yield Problem(path, context.top(path), (sentence,), (fix,), Severity.INFO if is_accepted else None)


NOT_DISCOVERED = Rule(
    "skill-not-discovered",
    Severity.WARNING,
    """A skill lies in one of the agent's roots, but not where the agent looks.

    Claude Code and Gemini CLI look exactly one folder down, so a category folder hides a skill, and a loose
    `name.md` is no skill. Radian does not look below another `SKILL.md`, and Codex not in folders that start with a
    dot. A `SKILL.md` inside another skill is only info: it may be a template.

    In a Claude Code plugin, `skills/SKILL.md` hides the skills beside it, and a command that is a link is skipped.
    If a manifest lists `skills`, those that it leaves out are not reported.
    """,
)


def _outer_skill(context: Context, root: str, path: str) -> bool:
    return any(context.fs.entry(child(folder, SKILL_FILE)).is_file for folder in chain(root, parent(path))[1:-1])


def _is_in_a_skill(context: Context, root: str, path: str) -> bool:
    return any(context.fs.entry(child(folder, SKILL_FILE)).is_file for folder in chain(root, parent(path))[1:])


@NOT_DISCOVERED.on(Stray)
def _not_discovered(context: Context, stray: Stray) -> Iterator[Problem]:
    root, skills, source = _skill_root(context, stray), context.agent.skills, context.fs.source(stray.path)
    if root is None or skills is None or source is None:
        return
    if name_of(stray.path) == SKILL_FILE:
        sentence = f"{WHO} never find{S} this skill: the search goes {skills.reach}."
    elif name_of(stray.path).lower() != SKILL_FILE.lower() and source.parsed(Frontmatter).field("description"):
        if _proper_path(context, stray):
            return  # A misnamed rule, in a folder that holds both kinds.
        sentence = f"{WHO} never find{S} this skill: it must be a file named SKILL.md, in a folder of its own."
    else:
        return
    severity = Severity.INFO if _outer_skill(context, root, stray.path) else None
    yield Problem(source.path, context.top(source.path), (sentence,), severity=severity)
