"""Other ways by which a file's text would reach an agent. Each is tried on a draft before it is advised."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.analysis.projects.layout import holder_of, is_skill_name, launch_folder_of
from agentreads.authoring.file_names import own_name
from agentreads.features.why.meetings import meeting_in, sent_documents
from agentreads.features.why.question import Question
from agentreads.files.paths import child, is_inside, name_of, parent, relative
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.file_pattern import Role
from agentreads.model.launch import Launch, Touch
from agentreads.model.skill import SKILL_FILE
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import is_blank
from agentreads.text.wording import excerpt

_COMMON_ROOT = ".agents/skills"


def bridge(question: Question, agent: Agent, *owns: str) -> str:
    """How the text would get into one of these files, or else into one that the agent reads. Empty if in no way."""
    fs, text = question.fs, question.fs.text(question.path)
    for own in (owns or dict.fromkeys(_own_files(question, agent))) if not is_blank(text) else ():
        if f"@{relative(own, parent(question.path))}" in text:
            return ""  # It is there to lead other agents to that file.
        real, name = fs.identity(own), question.short(own)
        is_private = _is_private(question, question.path) and not _is_private(question, own)
        token = f"@{relative(question.path, parent(own))}"
        ways = [] if is_private else [(text, real, f"put the text in {name}")]
        if agent.importing and (not is_private or ".local." in name_of(question.path)):
            ways.insert(0, (token, question.real, f"write `{excerpt(token)}` in {name}"))
        for addition, wanted, words in ways if real != question.real else ():
            draft = fs.aside({real: f"{fs.text(own)}\n\n{addition}\n"})
            for launch, condition in _launches(question, own):
                if _gains(question, agent, draft, launch, wanted):
                    return f"For {WHO}, {words}{condition}."
    return ""


def _is_private(question: Question, path: str) -> bool:
    return ".local." in name_of(path) or not git_sees(question.fs, question.project.root, path)


def _is_in_home(question: Question) -> bool:
    home = question.launch.host.home
    return bool(home and is_inside(question.path, home) and not is_inside(question.path, question.project.root))


def _own_files(question: Question, agent: Agent) -> Iterator[str]:
    """Those that it reads today come first: a new one might shadow them."""
    names, folder = (own_name(agent), *agent.context_names), launch_folder_of(question.path)
    shared = [name for name in names if ".local." not in name]
    if _is_in_home(question) and (own := agent.home_folder(question.launch.host)):
        yield from (child(own, name.rpartition("/")[2]) for name in shared)
    elif is_inside(folder, question.project.root):
        loaded = {file.path for file in agent.load(question.fs, question.launch._replace(cwd=folder)).loaded}
        yield from (child(folder, name) for name in shared if child(folder, name) in loaded)
        yield child(folder, names[0])


def _launches(question: Question, own: str) -> Iterator[tuple[Launch, str]]:
    folder, launch = launch_folder_of(own), question.launch
    if folder == launch.cwd or not is_inside(folder, launch.cwd):
        yield launch, ""
    else:
        yield launch._replace(touches=(Touch(folder, None),)), ""
        yield launch._replace(cwd=question.fs.identity(folder)), f", and start in {question.short(folder)}/"


def _gains(question: Question, agent: Agent, draft: Snapshot, launch: Launch, real: str) -> bool:
    """And loses no other file."""
    before, after = agent.load(question.fs, launch), agent.load(draft, launch)
    meeting, kept = meeting_in(draft, agent, after, real), {each.source.path for each in sent_documents(after)}
    return bool(meeting and meeting.arrives) and all(each.source.path in kept for each in sent_documents(before))


def for_skill(question: Question, agent: Agent) -> str:
    """The place at which the agent would find it. A skill of the user's stays in the home."""
    fs, file = question.fs, name_of(question.path)
    name = name_of(parent(question.path)) if is_skill_name(file) else file.rpartition(".")[0]
    places = [child(root, f"{name}/{SKILL_FILE}") for root in _skill_roots(question, agent)]

    def is_found(path: str) -> bool:
        draft = fs.aside({fs.identity(path): fs.text(question.path)})
        return meeting_in(draft, agent, agent.load(draft, question.launch), fs.identity(path)) is not None

    place = next(filter(is_found, places), None)
    if place is None:
        return ""
    if fs.entry(place).exists:
        return f"{WHO} find{S} {question.short(place)} instead."
    return f"For {WHO}, it must be {question.short(place)}."


def _skill_roots(question: Question, agent: Agent) -> list[str]:
    host = question.launch.host
    roots = sorted(agent.marks(Role.SKILL), key=lambda r: (not holder_of(question.path, (r,)), r != _COMMON_ROOT))
    if not (host.home and _is_in_home(question)):
        return [child(question.project.root, root) for root in roots]
    own = agent.home_folder(host)
    return [*(child(host.home, root) for root in roots), *([child(own, "skills")] if own else [])]


def renaming(question: Question, agent: Agent, path: str) -> str:
    """Empty if the text would not arrive under that name either."""
    real = question.fs.identity(path)
    draft = question.fs.aside({real: question.fs.text(question.path)})
    works = any(_gains(question, agent, draft, launch, real) for launch, _ in _launches(question, path))
    return move_to(question, path) if works else ""


def move_to(question: Question, path: str) -> str:
    if question.fs.identity(path) != question.real and question.fs.entry(path).exists:
        return f"Merge it into {question.short(path)}."
    return f"Move it to {question.short(path)}."
