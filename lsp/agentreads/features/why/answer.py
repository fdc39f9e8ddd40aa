"""The whole answer for one path: each agent's verdict, and what opening the path tells it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from agentreads.analysis.internal_errors import for_each_agent
from agentreads.analysis.projects.audience import Use
from agentreads.analysis.projects.layout import is_skill_name
from agentreads.analysis.projects.project import Project, audience_of
from agentreads.features.why.question import Question
from agentreads.features.why.told import Told, told
from agentreads.features.why.verdict import Reads, Verdict, verdict
from agentreads.files.paths import child
from agentreads.files.snapshot import Snapshot
from agentreads.model.agent import Agent
from agentreads.model.launch import Trust
from agentreads.text.agreement import compose
from agentreads.text.wording import excerpt

if TYPE_CHECKING:
    from agentreads.analysis.workspace import Workspace

_FOLDER = Verdict(Reads.NEVER, "It is a folder.", is_met=False)
_MISSING = Verdict(Reads.NEVER, "It does not exist yet.", is_met=False)


class AgentAnswer(NamedTuple):
    agent: Agent
    use: Use
    verdict: Verdict
    told: Told

    @property
    def reason(self) -> str:
        """All of the verdict, in one text."""
        _, reason, advice, scope, _ = self.verdict
        globs = f"Globs: {', '.join(f'`{excerpt(text)}`' for text in scope.texts)}." if scope else ""
        return compose(((self.agent.title, (reason, globs, *advice)),))


class Answer(NamedTuple):
    question: Question
    agents: tuple[AgentAnswer, ...]
    exists: bool


def answer_in(workspace: Workspace, path: str) -> Answer:
    fs = workspace.fs
    is_folder = fs.entry(path).is_folder
    return answer(fs, workspace.project_of(child(path, "file") if is_folder else path), path)


def answer(fs: Snapshot, project: Project, path: str, trust: Trust = Trust.GRANTED) -> Answer:
    """A skill's folder stands for the skill. A file that is not there is taken as just created."""
    entry = fs.entry(path)
    exists = entry.exists or entry.is_link
    if entry.is_folder and entry.real != project.root:
        skills = (child(path, name) for name in sorted(fs.names(path)) if is_skill_name(name))
        path = next((skill for skill in skills if fs.entry(skill).is_file), path)
    if not exists:
        fs = fs.aside({fs.identity(path): ""})
    launch = project.launch(project.root)._replace(trust=trust)
    question, audience = Question(fs, project, launch, path), audience_of(fs, project)

    def ask(agent: Agent) -> AgentAnswer:
        started = question.session(agent)
        found = _FOLDER if question.is_folder else verdict(question, agent, started) if exists else _MISSING
        return AgentAnswer(agent, audience.use_of(agent.name), found, told(question, agent, started))

    return Answer(question, tuple(each for _, each in for_each_agent(project.agents, ask)), exists)
