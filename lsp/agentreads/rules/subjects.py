"""What checks run on.

| Trigger | The check gets |
|---|---|
| a `Verdict` | an `Attempt`: one `@word`, and what became of it |
| `Document` | each file that an agent reads, imported ones too |
| a `FileOutcome` | a `ContextFile` |
| a `LoaderIssueKind` | a `LoaderIssue` |
| `Load` | all that an agent reads at one launch |
| `Peers` | what all agents in use read in one folder. It runs for each of them |
| `Touched` | what one file adds to a launch, for a file of each scope. Only with a `token-budget` |
| `SkillText` | a SKILL.md, once for all agents: the first argument is a `SharedContext`, not a `Context` |
| `SkillFile`, a `SkillDefectKind` | a SKILL.md as one agent reads it; for a defect, a `DefectiveSkill` |
| `Reading` | a SKILL.md that cannot be read |
| `Body` | a skill or a command, for an agent that fills in, runs or attaches parts of it |
| `SkillSet` | the skills of one launch |
| `SubagentFile` | a file that is meant as a subagent, as one agent reads it |
| `Preloading` | one that names skills, with the skills of the launch |
| `SubagentSet` | the subagents of one launch |
| `Stray` | a file that the walk found and the agent did not |
"""

from __future__ import annotations

from agentreads.authoring.skill_text import SkillText
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.model.agent import Agent
from agentreads.model.call import Templating
from agentreads.model.load import ContextFile, Load
from agentreads.model.skill import Reading, Skill, SkillDefect, SkillSet
from agentreads.model.subagent import Definition
from agentreads.records import NamedTuple
from agentreads.rules.rule import Site


class SharedContext(NamedTuple):
    """For a check that runs once, for all agents."""

    fs: Snapshot
    site: Site


class SkillFile(NamedTuple):
    text: SkillText
    reading: Reading


class Body(NamedTuple):
    skill: Skill
    source: Source
    templating: Templating


class DefectiveSkill(NamedTuple):
    text: SkillText
    defect: SkillDefect


class SubagentFile(NamedTuple):
    text: SkillText  # Its frontmatter is written as a skill's is.
    definition: Definition


class Preloading(NamedTuple):
    file: SubagentFile
    skills: SkillSet


class Peers(NamedTuple):
    folder: str
    loads: dict[Agent, list[Load]]  # Of each agent in use: at the root, and then started in the folder or touching it.

    def files(self, agent: Agent) -> list[ContextFile]:
        """Of the rules in a `RuleRun`, only the first."""
        return [file for load in self.loads[agent] for file in load.folded_files]


class Touched(NamedTuple):
    path: str
    tokens_before: int  # Of the launch, and of the folders on the way to the file.
    rules: tuple[ContextFile, ...]  # Those whose scope it matches.


class Stray(NamedTuple):
    path: str
    folder: str  # The project's folder that it was found from.
