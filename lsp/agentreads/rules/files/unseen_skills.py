"""Skills that one agent in use gets, and another does not."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.paths import child, is_inside, name_of, parent
from agentreads.files.repository import git_sees
from agentreads.files.splice import is_editable
from agentreads.model.agent import Skills
from agentreads.model.skill import SKILL_FILE, Skill, SkillStatus
from agentreads.rules.files.bridges import new_link
from agentreads.rules.files.names import skill_roots
from agentreads.rules.files.not_read import NOT_READ
from agentreads.rules.rule import Context, Problem
from agentreads.rules.subjects import Peers
from agentreads.text.agreement import WHO, S
from agentreads.text.wording import listed

_MAX_LINKED = 500  # Proving a link loads every skill again, for every agent.
_ANY_NAME = "any-skill"
_UNUSABLE = (SkillStatus.SKIPPED, SkillStatus.SHADOWED, SkillStatus.DISABLED)


@NOT_READ.on(Peers)
def _unseen_skills(context: Context, peers: Peers) -> Iterator[Problem]:
    fs, folder, skills = context.fs, peers.folder, context.agent.skills
    present = skill_roots(fs, context.site, folder)
    if skills is None or set(present) <= set(skills.roots):
        return
    own = {fs.identity(child(folder, root)) for root in present if root in skills.roots}
    if not git_sees(fs, context.site.root, child(folder, f"{skills.roots[0]}/{_ANY_NAME}"), "/"):
        return  # A tool makes it.
    others = {real: root for root in present if (real := fs.identity(child(folder, root))) not in own}
    others = {real: root for real, root in others.items() if root.endswith("skills")}
    known = [skill for load in peers.loads[context.agent] for skill in load.skills.skills] if others else []
    has_plugin = any(skill.plugin and is_inside(skill.plugin.folder, folder) for skill in known)
    if not own and not has_plugin and (problem := _whole_root(context, peers, skills, others)):
        yield problem
    elif others and len(peers.loads) > 1:
        yield from _single_skills(context, peers, skills, others, known)


def _whole_root(context: Context, peers: Peers, skills: Skills, others: dict[str, str]) -> Problem | None:
    """The agent has no folder of skills here. One link does, unless the skills lie in several."""
    fs, root = context.fs, context.site.root
    firsts = {}
    for real, other in others.items():
        is_used = peers.folder == root or any(each.skills and other in each.skills.roots for each in peers.loads)
        paths = (child(real, f"{name}/{SKILL_FILE}") for name in sorted(fs.names(real)) if is_used)
        if source := next((each for each in map(fs.source, paths) if each and git_sees(fs, root, each.path)), None):
            firsts[real] = source.path
    if not firsts or (len(firsts) > 1 and len(peers.loads) > 1):
        return None
    real, path = next(iter(firsts.items()))
    sentences = (
        f"{WHO} never see{S} the skills in {context.short(child(peers.folder, others[real]))}.",
        f"{WHO} look{S} in {listed(skills.roots, 'and')}, which may be a link.",
    )
    title = f"Link {skills.roots[0]} to {others[real]}"
    sources = (fs.source(child(real, f"{name}/{SKILL_FILE}")) for name in fs.names(real))
    is_worth_it = len(fs.names(real)) <= _MAX_LINKED and any(each and is_editable(each) for each in sources)
    has_fix = len(firsts) == 1 and is_worth_it
    fixes = new_link(context, child(peers.folder, skills.roots[0]), real, title) if has_fix else ()
    return Problem(path, context.top(path), sentences, fixes, cause="root", point=f"all of {others[real]}")


def _single_skills(
    context: Context, peers: Peers, skills: Skills, others: dict[str, str], known: list[Skill]
) -> Iterator[Problem]:
    fs, root, target = context.fs, context.site.root, skills.roots[0]
    taken = {mark for skill in known for mark in _marks(skill)}
    theirs = (skill for loads in peers.loads.values() for load in loads for skill in load.skills.skills)
    has_fix = sum(len(fs.names(real)) for real in others) <= _MAX_LINKED
    for skill in theirs:
        source = skill.reading and skill.reading.source
        if not source or not skill.root or skill.status in _UNUSABLE or source.path in taken:
            continue
        other = others.get(fs.identity(skill.root.path))
        if other is None or name_of(source.path) != SKILL_FILE or not taken.isdisjoint(_marks(skill)):
            continue
        taken.update(_marks(skill))
        link = child(peers.folder, f"{target}/{name_of(parent(skill.path or source.path))}")
        if git_sees(fs, root, source.path) and git_sees(fs, root, link, "/"):
            sentences = (f"{WHO} never see{S} this skill in {other}.", f"{WHO} look{S} in {listed(skills.roots)}.")
            fixes = new_link(context, link, parent(source.path), f"Link the skill into {target}") if has_fix else ()
            yield Problem(source.path, context.top(source.path), sentences, fixes, point=f"some of {other}")


def _marks(skill: Skill) -> tuple[str, ...]:
    """A skill that shares any of these with another is that one, or its version for another agent."""
    source = skill.reading and skill.reading.source
    if not source or not skill.path or (skill.root and skill.root.is_users):
        return ()
    return (source.path, skill.name, *(() if skill.is_command else (name_of(parent(skill.path)),)))
