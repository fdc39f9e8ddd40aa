"""Moving a section into a skill, which costs one line of the prompt until the model asks for it."""

from __future__ import annotations

from collections.abc import Sequence

from agentreads.analysis.per_file.readers import FileUse, FileView
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.analysis.projects.project import agents_in_use
from agentreads.authoring.skill_edits import cut_at_sentence, without_controls, written_name
from agentreads.features.refactors.escaping import with_escapes
from agentreads.features.refactors.largest import is_worth_moving
from agentreads.features.refactors.places import free_slug, is_exposed
from agentreads.features.refactors.transplant import moved_out
from agentreads.features.renaming.new_names import twin_names
from agentreads.files.paths import child, is_inside, parent, relative
from agentreads.files.source import Source
from agentreads.loading.prompt import load_tokens, tightest
from agentreads.model.finding import Fix, NewFile
from agentreads.model.skill import SKILL_FILE
from agentreads.syntax.frontmatter import scalar_for
from agentreads.syntax.headings import Section, sections
from agentreads.syntax.links import as_link
from agentreads.text.spans import line_ending
from agentreads.text.wording import excerpt, listed

_MAX_DESCRIPTION = 400
_MAX_TOPICS = 6


def into_skills(view: FileView, others: Sequence[Source], section: Section) -> list[Fix]:
    """For a large section, or a file over some agent's limit or the team's own budget. The last is for that agent."""
    crowded = [use for use in view.uses if use.document and _is_over(view, use)]
    if not crowded and is_worth_moving(view.source, section):
        in_use = agents_in_use(view.fs, view.project)
        payers = [use for use in view.uses if use.document and use.file.is_loaded]
        crowded = [use for use in payers if use.agent.name in in_use] or payers
    fixes = (_into_skill(view, others, section, root) for root in (_roots(view, crowded) if crowded else ()))
    return list(filter(None, fixes))


def _into_skill(view: FileView, others: Sequence[Source], section: Section, root: str) -> Fix | None:
    source, end = view.source, line_ending(view.source.text)
    taken = {skill.name for use in view.uses for skill in use.load.skills.skills}
    name = free_slug(view, section.title, lambda slug: child(root, slug), taken.__contains__)
    new = child(child(root, name), SKILL_FILE)
    if is_exposed(view, source.path, new) or any(twin_names(view.fs, view.project, new, ())):
        return None
    frontmatter = ("---", f"name: {written_name(name)}", f"description: {scalar_for(_description(view, section), end)}")
    stub = f"See [the {name} skill]({as_link(relative(new, parent(source.path)))})."
    body, edits = moved_out(view, others, section, new, stub, keeps_heading=True)
    title = f'Move "{excerpt(section.title, 40)}" into the skill {view.project.site.short(parent(new))}'
    if is_exposed(view, new, source.path):
        title += ", which git ignores"
    skill = with_escapes(view, NewFile(new, end.join((*frontmatter, "---", "", body))))
    return Fix(title, False, edits, creates=(skill,))


def _is_over(view: FileView, use: FileUse) -> bool:
    usage, own_budget = tightest(use.load, use.file), view.project.site.token_budget
    return bool(usage and usage.is_over) or bool(own_budget and load_tokens(use.agent, use.load) > own_budget)


def _roots(view: FileView, crowded: list[FileUse]) -> list[str]:
    """The skill root that serves the agents in use best, and if it is another, the one for those over budget."""
    fs, in_use = view.fs, agents_in_use(view.fs, view.project)
    readers = [agent for agent, _ in view.documents]
    folder = launch_folder_of(crowded[0].file.path)
    served: dict[str, set[str]] = {}
    for agent in readers:
        for root in agent.skills.roots if agent.skills else ():
            real = fs.identity(child(folder, root))
            if is_inside(real, view.project.root) and not fs.entry(real).is_file:
                served.setdefault(real, set()).add(agent.name)
    over = frozenset(use.agent.name for use in crowded)

    def best(first: frozenset[str], second: frozenset[str]) -> str:
        return max(served, key=lambda r: (len(served[r] & first), len(served[r] & second), len(served[r])))

    return list(dict.fromkeys((best(in_use, over), best(over, in_use)))) if served else []


def _description(view: FileView, section: Section) -> str:
    """A first draft, from the headings."""
    below = [s for s in view.source.parsed(sections) if section.span.holds(s.span.start) and s.level > section.level]
    topics = [each.title for each in below if each.title and each.level == below[0].level][:_MAX_TOPICS]
    covers = f" It covers {listed(topics)}." if topics else ""
    draft = f"This project's instructions on {section.title or 'one topic'}. Use it before any work on that.{covers}"
    return cut_at_sentence(without_controls(draft).replace('"', "'").replace("\\", ""), _MAX_DESCRIPTION)
