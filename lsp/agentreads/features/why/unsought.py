"""Words for a file that an agent does not look for at all, by what kind of file it is."""

from __future__ import annotations

import re
from typing import NamedTuple

from agentreads.analysis.launches.publishing import is_left_out
from agentreads.analysis.projects.layout import (
    CALLABLE_FOLDERS,
    CONTEXT_NAMES,
    RULE_FOLDERS,
    SKILL_ROOTS,
    holder_of,
    is_context_name,
    is_skill_name,
    launch_folder_of,
    settings_format,
)
from agentreads.analysis.references.inventory import homes
from agentreads.authoring.file_names import is_shared, own_name
from agentreads.features.why.meetings import sent_documents
from agentreads.features.why.question import Question
from agentreads.features.why.remedies import place
from agentreads.features.why.routes import bridge, for_skill, renaming
from agentreads.files.paths import child, is_inside, name_of, parent, relative, resolve
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Role
from agentreads.model.load import Load
from agentreads.syntax.prose import is_prose
from agentreads.text.agreement import WHO, S
from agentreads.text.wording import excerpt, listed, nearest

_RULE_ENDINGS = (".mdc", ".instructions.md")
_RULE_FOLDER = re.compile(r"(?:^|/)\.[^/]+/(?:rules?|instructions)/", re.IGNORECASE)  # As in `.agents/rules/`.


class Unsought(NamedTuple):
    reason: str
    advice: str = ""
    is_meant: bool = True  # For some agent, by its name or its place.


def unsought(question: Question, agent: Agent, started: Load) -> Unsought:
    path, name, root = question.path, name_of(question.path), question.project.root
    if is_skill_name(name) or (name.endswith(".md") and name != "README.md" and _is_in_skill_root(path)):
        return _skill(question, agent)
    if settings_format(path):
        return Unsought("It holds settings, and its text is not sent to the model.", is_meant=False)
    if is_prose(path) and (folder := _folder_among(path, RULE_FOLDERS)):
        return _in_folder(question, agent, folder, "rules", Role.RULE)
    if is_prose(path) and (folder := _folder_among(path, CALLABLE_FOLDERS)):
        return _in_folder(question, agent, folder, "commands or subagents", Role.COMMAND, Role.SUBAGENT)
    if is_context_name(name):
        return _context_file(question, agent, started)
    if holder := _importer_that_fails(question, agent, started):
        reason = f"It is imported by way of {question.short(holder)}, which does not load."
        return Unsought(reason, f"Run `agentreads why {question.short(holder)}`.")
    if (skill := homes(question.fs, root, path).skill) and skill != root:
        reason = f"It is a part of the skill in {question.short(skill)}/, and only the model's own choice opens it."
        return Unsought(reason, is_meant=False)
    if name.endswith(_RULE_ENDINGS) or (is_prose(path) and _RULE_FOLDER.search(relative(path, root))):
        return _stray_rule(question, agent)
    if _meant_name(name, CONTEXT_NAMES):
        return _misspelt(question, agent)
    if is_prose(path) and (mention := _mention(question, started)):
        reason = f"{place(question, *mention)} mentions it, but does not import it: the model may or may not open it."
        return Unsought(reason, bridge(question, agent, mention[0]) if agent.importing else "", is_meant=False)
    return Unsought("The agent does not look for it, and nothing that it reads imports it.", is_meant=False)


def _is_in_skill_root(path: str) -> bool:
    holder = holder_of(path, SKILL_ROOTS)
    return holder is not None and relative(parent(path), holder) in SKILL_ROOTS


def _importer_that_fails(question: Question, agent: Agent, load: Load) -> str | None:
    """The first file that is not imported, in a chain of imports that would lead to this one."""
    fs, seen = question.fs, set()
    failed = (item.target for each in sent_documents(load) for item in each.imports if item.document is None)
    queue = [(target, target) for target in failed if target]
    for path, first in queue:
        if agent.importing and is_prose(path) and fs.identity(path) not in seen:
            seen.add(fs.identity(path))
            targets = [resolve(parent(path), token.path) for token in agent.importing.scan(fs.text(path))]
            if question.real in map(fs.identity, targets):
                return first
            queue += [(target, first) for target in targets]
    return None


def _stray_rule(question: Question, agent: Agent) -> Unsought:
    reason = f"The agent does not look for rules in {question.short(parent(question.path))}/."
    if globs := [pattern.glob for pattern in agent.files if pattern.role is Role.RULE]:
        return Unsought(reason, f"{WHO} take{S} rules from {listed(globs)}.")
    return Unsought(reason, bridge(question, agent, child(question.project.root, own_name(agent))))


def _meant_name(name: str, names: tuple[str, ...]) -> str | None:
    """For a slip such as `AGENT.md` or `CLAUDE.txt`. Prose in small letters, and code, are no such slips."""
    stem, stems = name.partition(".")[0], {each.partition(".")[0]: each for each in names if is_shared(each)}
    meant = nearest(stem, stems, 0.8) if stem.isupper() and (is_prose(name) or name == stem) else None
    return stems[meant] if meant else None


def _misspelt(question: Question, agent: Agent) -> Unsought:
    name = name_of(question.path)
    meant = _meant_name(name, agent.context_names)
    advice = (meant and renaming(question, agent, child(parent(question.path), meant))) or bridge(question, agent)
    return Unsought(f"The agent does not look for {excerpt(name)}.", advice)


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
        return Unsought("The agent's skills are not modelled, so none counts here.")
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
    advice = bridge(question, agent) if Role.RULE in roles else ""
    return Unsought(f"The agent does not read {folder}.", advice)


def _context_file(question: Question, agent: Agent, started: Load) -> Unsought:
    written = relative(question.path, launch_folder_of(question.path))
    if not is_inside(question.path, question.project.root):
        reason = "It is outside the project, and not among the files that the agent reads there."
        return Unsought(reason, bridge(question, agent))
    if written in (*agent.context_names, *started.extra_names):
        return Unsought("The agent knows the name, but does not look for it in this folder.")
    return Unsought(f"The agent does not look for {excerpt(written)}.", bridge(question, agent))
