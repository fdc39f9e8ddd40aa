"""Gemini CLI: every configured name in every folder, with imports pasted in and failed ones rewritten."""

from __future__ import annotations

from agentreads.agents.gemini import context, imports, skill_file, skills
from agentreads.agents.gemini.prompt import prompt
from agentreads.agents.gemini.settings import DEFAULT_NAME, EXTENSION_FILE, WORKSPACE_FILE, home_folder, read_settings
from agentreads.files.snapshot import Snapshot
from agentreads.loading.deferred import deferred
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Importing, Naming, Plugins, Skills
from agentreads.model.file_pattern import FilePattern, Format, Role
from agentreads.model.launch import Launch
from agentreads.model.load import Load


def load(fs: Snapshot, launch: Launch) -> Load:
    settings = read_settings(fs, launch)
    files = context.context_files(fs, launch, settings)
    extra_names = tuple([name for name in settings.names if name != DEFAULT_NAME])
    return Load(launch, files, skills.discover(fs, launch, settings), settings.issues, None, extra_names)


AGENT = Agent(
    name="gemini",
    title="Gemini CLI",
    version="0.72.0",
    traces=(".gemini/", "GEMINI.md"),
    false_traces=(".gemini/config.yaml", ".gemini/styleguide.md"),  # A review bot's.
    variables=("GEMINI_CLI_HOME",),
    home_folder=home_folder,
    files=(
        *file_pattern.context(DEFAULT_NAME),
        *file_pattern.settings(Format.JSONC, WORKSPACE_FILE),
        FilePattern(Role.MANIFEST, EXTENSION_FILE, Format.JSON),
    ),
    load=load,
    read_alone=context.read_alone,
    prompt=prompt,
    naming=Naming(WORKSPACE_FILE, ("context", "fileName")),
    loads_on_touch=True,
    plugins=Plugins(EXTENSION_FILE, deferred("agentreads.agents.gemini.extension", "installed")),
    toml_commands=".gemini/commands",
    importing=Importing(
        imports.scan,
        imports.MAX_DEPTH,
        pastes=True,
        code_rule="each backtick pairs with the next one in the file, however far away",
    ),
    skills=Skills(
        roots=skills.PROJECT_ROOTS,
        reach="one folder below a root",
        read=skill_file.read,
        names_are_unique=True,
        entry=skills.entry,
        invoke=skill_file.invoke,
        fields={
            "name": "The skill's name. Without it the skill is skipped, with no message.",
            "description": "Listed whole for the model. Without it the skill is skipped, with no message.",
        },
        arguments="Plain text: the body is sent as it is.",
    ),
)
