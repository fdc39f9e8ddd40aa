"""Words for a file that an agent does not look for at all, by what kind of file it is."""

from __future__ import annotations

import re
from typing import NamedTuple

from agentreads.analysis.inventory import homes
from agentreads.analysis.layout import (
    CALLABLE_FOLDERS,
    RULE_FOLDERS,
    holder_of,
    is_context_name,
    is_skill_name,
    launch_folder_of,
    settings_format,
)
from agentreads.analysis.publishing import is_left_out
from agentreads.authoring.file_names import own_name
from agentreads.features.why.meetings import sent_documents
from agentreads.features.why.question import Question
from agentreads.features.why.remedies import bridge, for_skill, place
from agentreads.files.paths import child, is_inside, name_of, parent, relative
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Role
from agentreads.model.load import Load
from agentreads.syntax.prose import is_prose
from agentreads.text.agreement import WHO, S
from agentreads.text.wording import excerpt, listed


class Unsought(NamedTuple):
    reason: str
    advice: str = ""
    is_meant: bool = True  # For some agent, by its name or its place.


def unsought(question: Question, agent: Agent, started: Load) -> Unsought:
    path, name, root = question.path, name_of(question.path), question.project.root
    if is_skill_name(name):
        return _skill(question, agent)
    if settings_format(path):
        return Unsought("It holds settings, and its text is not sent to the model.", is_meant=False)
    if is_prose(path) and (folder := _folder_among(path, RULE_FOLDERS)):
        return _in_folder(question, agent, folder, "rules", Role.RULE)
    if is_prose(path) and (folder := _folder_among(path, CALLABLE_FOLDERS)):
        return _in_folder(question, agent, folder, "commands or subagents", Role.COMMAND, Role.SUBAGENT)
    if is_context_name(name):
        return _context_file(question, agent, started)
    if (skill := homes(question.fs, root, path).skill) and skill != root:
        reason = f"It is a part of the skill in {question.short(skill)}/, and only the model's own choice opens it."
        return Unsought(reason, is_meant=False)
    if is_prose(path) and (mention := _mention(question, started)):
        reason = f"{place(question, *mention)} mentions it, but does not import it: the model may or may not open it."
        return Unsought(reason, bridge(question, agent, mention[0]) if agent.importing else "", is_meant=False)
    return Unsought("The agent does not look for it, and nothing that it reads imports it.", is_meant=False)


def _mention(question: Question, load: Load) -> tuple[str, int] | None:
    """A link or a path in prose is easily taken for an import."""
    for document in sent_documents(load):
        source = document.source
        for folder in dict.fromkeys((parent(source.path), question.project.root)):
            written = re.escape(relative(question.path, folder))
            if found := re.search(rf"(?<![\w./-])(?:\./)?{written}(?![\w/-])", source.text):
                return source.path, found.start()
    return None


def _folder_among(path: str, folders: tuple[str, ...]) -> str | None:
    return next((folder for folder in folders if holder_of(path, (folder,))), None)


def _skill(question: Question, agent: Agent) -> Unsought:
    if not agent.marks(Role.SKILL):
        return Unsought("The agent has no skills.")
    if is_left_out(question.fs, question.project, agent, question.real):
        return Unsought("No plugin here registers it.", "List its folder under `skills` in the plugin's manifest.")
    return Unsought("It is not where the agent looks for skills.", for_skill(question, agent))


def _in_folder(question: Question, agent: Agent, folder: str, kind: str, *roles: Role) -> Unsought:
    globs = [pattern.glob for pattern in agent.files if pattern.role in roles]
    if folder in agent.marks(*roles):
        own = [glob for glob in globs if glob.startswith(folder)]
        if not is_inside(question.path, question.project.root):
            return Unsought("It is outside the project.")
        return Unsought(f"In {folder}, the agent reads only {listed(own)}.")
    if globs:
        return Unsought(f"The agent does not read {folder}.", f"{WHO} take{S} {kind} from {listed(globs)}.")
    advice = _into_own_file(question, agent) if Role.RULE in roles else ""
    return Unsought(f"The agent does not read {folder}.", advice)


def _context_file(question: Question, agent: Agent, started: Load) -> Unsought:
    written = relative(question.path, launch_folder_of(question.path))
    if not is_inside(question.path, question.project.root):
        return Unsought("It is outside the project, and not among the files that the agent reads there.")
    if written in (*agent.context_names, *started.extra_names):
        return Unsought("The agent knows the name, but does not look for it in this folder.")
    return Unsought(f"The agent does not look for {excerpt(written)}.", _into_own_file(question, agent))


def _into_own_file(question: Question, agent: Agent) -> str:
    return bridge(question, agent, child(launch_folder_of(question.path), own_name(agent)))
