"""Moving a section into a skill, which costs one line of the prompt until the model asks for it."""

from __future__ import annotations

from agentreads.analysis.layout import home_of
from agentreads.analysis.project import agents_in_use
from agentreads.analysis.readers import FileView, Use
from agentreads.features.headings import Section, sections
from agentreads.features.pointers import as_link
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


def into_skill(view: FileView, section: Section) -> Change | None:
    """Only for a file that is over some agent's limit, or over the team's own budget."""
    source, end = view.source, line_ending(view.source.text)
    crowded = [use for use in view.uses if use.document and _is_over(view, use)]
    root = _root(view, crowded) if crowded else None
    if root is None:
        return None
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


def _root(view: FileView, crowded: list[Use]) -> str | None:
    """The skill root that serves the most of the file's readers. Those in use count first, then those over budget."""
    fs, in_use = view.fs, agents_in_use(view.fs, view.project)
    readers = [agent for agent, _ in view.documents]
    folder = home_of(crowded[0].file.path)

    def worth(root: str) -> tuple[int, ...]:
        served = [agent for agent in readers if agent.skills and root in agent.skills.roots]
        over = sum(use.agent in served for use in crowded)
        return (sum(a.name in in_use for a in served), over, len(served), fs.entry(child(folder, root)).is_folder)

    best = max((root for agent in readers if agent.skills for root in agent.skills.roots), key=worth, default=None)
    real = fs.identity(child(folder, best)) if best else ""
    return real if real and is_inside(real, view.project.root) and not fs.entry(real).is_file else None


def _description(view: FileView, section: Section) -> str:
    """A first draft, from the headings."""
    below = [s for s in view.source.parsed(sections) if section.span.holds(s.span.start) and s.level > section.level]
    topics = [each.title for each in below if each.title and each.level == below[0].level][:_MAX_TOPICS]
    covers = f" It covers {listed(topics)}." if topics else ""
    draft = f"This project's instructions on {section.title or 'one topic'}. Use it before any work on that.{covers}"
    return cut_at_sentence(without_controls(draft).replace('"', "'").replace("\\", ""), _MAX_DESCRIPTION)
