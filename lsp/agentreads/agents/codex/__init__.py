"""Codex CLI: one file a folder from the project root down, under one shared budget. No imports."""

from __future__ import annotations

from agentreads.agents.codex import context, skill_file, skills
from agentreads.agents.codex.settings import PROJECT_FILE, home_folder, read_settings
from agentreads.files.snapshot import Snapshot
from agentreads.loading.candidates import read_verbatim
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Naming, Skills
from agentreads.model.file_pattern import Format
from agentreads.model.launch import Launch
from agentreads.model.load import Load


def load(fs: Snapshot, launch: Launch) -> Load:
    root, settings = read_settings(fs, launch)
    files = context.context_files(fs, launch, root, settings)
    found = skills.discover(fs, launch, root, settings)
    return Load(launch, files, found, settings.issues, None, settings.fallback_names)


AGENT = Agent(
    name="codex",
    title="Codex",
    version="0.177.3",
    traces=(".codex/",),
    signs=("AGENTS.md", ".agents/skills/"),
    variables=("CODEX_HOME",),
    home_folder=home_folder,
    files=(*file_pattern.context(*context.NAMES), *file_pattern.settings(Format.TOML, PROJECT_FILE)),
    load=load,
    read_alone=read_verbatim,
    prompt=context.prompt,
    shares_limit=True,
    naming=Naming(PROJECT_FILE, ("project_doc_fallback_filenames",)),
    skills=Skills(
        roots=skills.PROJECT_ROOTS,
        reach="up to six folders below a root, but not into a folder whose name starts with a dot",
        read=skill_file.read,
        names_are_unique=False,
        entry=skills.entry,
        invoke=skill_file.invoke,
        fields={
            "name": "The skill's name: any text of up to 64 characters. Without it, the folder's name.",
            "description": "Required, or the skill is skipped. It is listed only if `omit_skill_descriptions` is off.",
            "metadata": "Must be a map, or the skill is skipped.",
        },
        arguments="Plain text: the model reads the file as it is.",
        hiding=skills.HIDING,
        describing="`omit_skill_descriptions = false` under [features] in its config.toml",
    ),
)
