"""A skill's frontmatter: its keys, their values, and all of it at once for an empty file."""

from __future__ import annotations

from agentreads.analysis.per_file.readers import FileView
from agentreads.authoring.skill_edits import is_valid_name, portable, written_name
from agentreads.features.completion.offer import Offer, OfferKind, Offers
from agentreads.features.completion.typed import (
    key_being_typed,
    line_in_frontmatter,
    line_of_empty_file,
    skeleton_offers,
    value_being_typed,
)
from agentreads.features.keys.skill_schema import KEYS, command_keys, documentation
from agentreads.loading.skills import folder_name
from agentreads.text.wording import listed

_DESCRIPTION = "What it does, and when to use it."


def skeleton(view: FileView, offset: int) -> Offers | None:
    line = line_of_empty_file(view, offset)
    if line is None:
        return None
    name = _own_name(view)
    title = name.replace("-", " ").replace("_", " ").capitalize()
    lines = ("---", f"name: {written_name(name)}", "description: {}", "---", "", "# {}", "", "{}")
    return skeleton_offers(view, line, "skill", lines, _DESCRIPTION, title)


def keys_and_values(view: FileView, offset: int) -> Offers | None:
    line = line_in_frontmatter(view, offset)
    of_commands = {key for use in view.commands for key in command_keys(use.agent)}
    keys = [key for key in KEYS if view.skills or key in of_commands]
    if line and (typed := key_being_typed(view, line, offset)):
        offers = [_key(view, key, has_colon=typed.has_colon) for key in keys if key not in typed.others]
        return Offers(typed.span, offers)
    if line and (value := value_being_typed(view, line, offset)) and value.key in keys:
        return value.offers(_values(view, value.key))
    return None


def _key(view: FileView, key: str, *, has_colon: bool) -> Offer:
    agents = [agent for agent in view.project.agents if agent.skills]
    users = [agent.title for agent in agents if agent.skills and key in agent.skills.fields]
    detail = listed(users) if users else "No agent acts on it"
    text = key if has_colon else f"{key}: "
    leads_on = not has_colon and bool(_values(view, key))
    return Offer(key, OfferKind.KEY, text, detail, documentation(key, agents), key, leads_on=leads_on)


def _values(view: FileView, key: str) -> tuple[tuple[str, str], ...]:
    return ((written_name(_own_name(view)), "After the skill's folder."),) if key == "name" else KEYS[key].values


def _own_name(view: FileView) -> str:
    folder = folder_name(view.source.path)
    return folder if is_valid_name(folder) else portable(folder) or "skill"
