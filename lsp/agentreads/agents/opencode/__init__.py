"""OpenCode: one name for the whole walk, then what `instructions` matches. No imports and no limits."""

from __future__ import annotations

from agentreads.files.paths import child
from agentreads.loading.candidates import read_verbatim
from agentreads.loading.deferred import deferred
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Skills
from agentreads.model.file_pattern import FilePattern, Format, Role
from agentreads.model.launch import Host

SETTINGS_NAMES = ("opencode.json", "opencode.jsonc")
NO_CLAUDE = "OPENCODE_DISABLE_CLAUDE_CODE"


def home_folder(host: Host) -> str | None:
    folder = host.folder("XDG_CONFIG_HOME", ".config")
    return child(folder, "opencode") if folder else None


AGENT = Agent(
    name="opencode",
    title="OpenCode",
    version="1.19.5",
    traces=(".opencode/", *SETTINGS_NAMES),
    variables=("XDG_CONFIG_HOME", NO_CLAUDE),
    home_folder=home_folder,
    files=(
        FilePattern(Role.CONTEXT, "AGENTS.md", near_misses=(".opencode/AGENTS.md",)),
        *file_pattern.context("CLAUDE.md"),
        *file_pattern.settings(Format.JSONC, *SETTINGS_NAMES, *(f".opencode/{name}" for name in SETTINGS_NAMES)),
    ),
    load=deferred(f"{__name__}.context", "load"),
    read_alone=read_verbatim,
    prompt=deferred(f"{__name__}.context", "prompt"),
    loads_on_touch=True,
    skills=Skills(
        roots=(".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"),
        reach="to any depth, but in .opencode into no folder that starts with a dot",
        read=deferred(f"{__name__}.skill_file", "read"),
        names_are_unique=True,
        entry=deferred(f"{__name__}.skills", "entry"),
        invoke=deferred(f"{__name__}.skill_file", "invoke"),
        fields={
            "name": "The skill's name, which may be any text. Without it the skill is skipped, with no message.",
            "description": "Listed whole for the model. Without it the skill is not listed, with no message.",
        },
        arguments="Plain text: the body is sent as it is.",
        namesakes_race=True,
        borrows_roots=True,
    ),
    puts_inner_first=True,
    needs_use=True,
)
