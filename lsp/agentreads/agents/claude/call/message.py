"""From `/name` to the message: which skill runs, and the steps after the arguments."""

from __future__ import annotations

from agentreads.agents.claude.call.attachments import mentions, opened
from agentreads.agents.claude.call.shell import commands_in
from agentreads.agents.claude.call.variables import filled, values
from agentreads.agents.claude.frontmatter import as_javascript, read_header
from agentreads.agents.claude.globs import in_scope
from agentreads.agents.claude.settings import read_settings
from agentreads.files.snapshot import Snapshot
from agentreads.model.call import SKILL_FOLDER, Message
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import Skill, SkillStatus

_UNKNOWN = (SkillStatus.ON_DEMAND, SkillStatus.SKIPPED, SkillStatus.UNTRUSTED)
_NO_SHELL = "[shell command execution disabled by policy]"


def find(fs: Snapshot, load: Load, name: str) -> Skill | None:
    known = [skill for skill in load.skills.skills if skill.status not in _UNKNOWN and not _waits(fs, load, skill)]
    named = [skill for skill in known if skill.name == name]
    named = named or [s for s in known if (s.plugin or not s.is_command) and _field(s, "name") == name]
    if not named or named[0].status is SkillStatus.DISABLED:
        return None
    is_allowed = _field(named[0], "user-invocable")
    return named[0] if is_allowed is None or is_allowed.lower() in ("true", "yes", "on", "1") else None


def _waits(fs: Snapshot, load: Load, skill: Skill) -> bool:
    """A skill with `paths` does, even if it is hidden from the model."""
    source = skill.reading and skill.reading.source
    if not source or skill.is_listed or skill.is_command or skill.plugin:
        return False
    scope, launch = source.parsed(read_header).scope, load.launch
    return bool(scope) and not any(file and in_scope(fs, scope, file, launch.cwd) for _, file in launch.touches)


def _field(skill: Skill, key: str) -> str | None:
    source = skill.reading and skill.reading.source
    return as_javascript(source.parsed(read_header).fields.get(key)) if source else None


def complete(fs: Snapshot, launch: Launch, skill: Skill, text: str) -> Message:
    settings, known = read_settings(fs, launch), values(launch, skill)
    if SKILL_FOLDER in known:
        text = f"Base directory for this skill: {known[SKILL_FOLDER]}\n\n{text}"
    text = filled(text, known)
    commands = commands_in(text)
    tried = list(opened(fs, launch, settings.denied, mentions(text, commands)))
    files = tuple([path for path, is_sent in tried if is_sent])
    touched = tuple([path for path, _ in tried if not fs.entry(path).is_folder])
    if settings.runs_shell:
        return Message(text, commands, files, touched)
    for written in [slot.span.of(text) for slot in commands]:
        text = text.replace(written, _NO_SHELL, 1)
    return Message(text, (), files, touched)
