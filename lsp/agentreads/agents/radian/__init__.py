"""Radian: one file a folder from the repository root down, with imports pasted in, and a short list of skills."""

from __future__ import annotations

from agentreads.agents.radian import context, imports, skill_file, skills
from agentreads.agents.radian.prompt import prompt, startup_line
from agentreads.agents.radian.settings import home_folder, read_settings
from agentreads.files.snapshot import Snapshot
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Importing, Skills
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import HIDE_KEY, TOOLS_KEY


def load(fs: Snapshot, launch: Launch) -> Load:
    settings = read_settings(fs, launch.host)
    files, total = context.context_files(fs, launch)
    return Load(launch, files, skills.discover(fs, launch, settings), settings.issues, total)


AGENT = Agent(
    name="radian",
    title="Radian",
    version="80ba370b+19f9404a",
    traces=(".radian*/",),
    variables=("RADIAN_HOME", "RADIAN_CONFIG"),
    home_folder=home_folder,
    files=file_pattern.context(*context.NAMES),
    load=load,
    read_alone=context.read_alone,
    prompt=prompt,
    summary=startup_line,
    shares_limit=True,
    importing=Importing(
        imports.scan,
        imports.MAX_DEPTH,
        pastes=True,
        code_rule="any line that starts with three backticks or tildes opens or closes a fence, "
        "and an odd number of backticks hides the rest of a line",
    ),
    skills=Skills(
        roots=skills.PROJECT_ROOTS,
        reach="to any depth, but not below another SKILL.md",
        read=skill_file.read,
        names_are_unique=True,
        entry=skills.entry,
        invoke=skill_file.invoke,
        fields={
            "name": "The skill's name: 1 to 64 ASCII letters, digits, `-` and `_`. Without it, the folder's name.",
            "description": "Listed for the model. It needs 1 to 1,024 characters, or the skill is skipped.",
            HIDE_KEY: "`true` keeps the skill out of the listing; `/skill:NAME` still runs it. `yes` does not.",
        },
        warns_of=(TOOLS_KEY,),
        arguments="Filled with the caller's arguments. Without it, they are added to the end of the body.",
    ),
)
