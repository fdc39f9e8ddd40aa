"""Moving a section into a skill, which costs one line of the prompt until the model asks for it."""

from __future__ import annotations

from agentreads.analysis.layout import home_of
from agentreads.analysis.pointers import as_link
from agentreads.analysis.project import agents_in_use
from agentreads.analysis.readers import FileView, Use
from agentreads.features.headings import Section, sections
from agentreads.features.refactors.change import Change, free_slug, rebased
from agentreads.files.paths import child, is_inside, parent, relative
from agentreads.loading.prompt import load_tokens, tightest
from agentreads.model.skill import SKILL_FILE
from agentreads.rules.skills.edits import cut_at_sentence, without_controls, written_name
from agentreads.syntax.frontmatter import scalar_for
from agentreads.text.spans import Edit, line_ending
from agentreads.text.wording import excerpt, listed

_MAX_DESCRIPTION = 400
_MAX_TOPICS = 6


def into_skills(view: FileView, section: Section) -> list[Change]:
    """Only for a file that is over some agent's limit, or over the team's own budget."""
    crowded = [use for use in view.uses if use.document and _is_over(view, use)]
    return [_into_skill(view, section, root) for root in _roots(view, crowded)] if crowded else []


def _into_skill(view: FileView, section: Section, root: str) -> Change:
    source, end = view.source, line_ending(view.source.text)
    taken = {skill.name for use in view.uses for skill in use.load.skills.skills}
    name = free_slug(view, section.title, lambda slug: child(root, slug), taken.__contains__)
    new = child(child(root, name), SKILL_FILE)
    frontmatter = ("---", f"name: {written_name(name)}", f"description: {scalar_for(_description(view, section), end)}")
    text = end.join((*frontmatter, "---", "", rebased(view, source, section.span, parent(new)), ""))
    link = as_link(relative(new, parent(source.path)))
    edit = Edit(
        source.path, section.span, f"{section.heading.of(source.text)}{end}{end}See [the {name} skill]({link})."
    )
    title = f'Move "{excerpt(section.title, 40)}" into the skill {view.project.site.short(parent(new))}'
    return Change(title, (edit,), {new: text})


def _is_over(view: FileView, use: Use) -> bool:
    usage, own_budget = tightest(use.load, use.file), view.project.site.token_budget
    return bool(usage and usage.is_over) or bool(own_budget and load_tokens(use.agent, use.load) > own_budget)


def _roots(view: FileView, crowded: list[Use]) -> list[str]:
    """The skill root that serves the agents in use best, and if it is another, the one for those over budget."""
    fs, in_use = view.fs, agents_in_use(view.fs, view.project)
    readers = [agent for agent, _ in view.documents]
    folder = home_of(crowded[0].file.path)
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
