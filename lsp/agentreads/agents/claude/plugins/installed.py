"""A plugin in a repository, as Claude Code would load it once a user has installed it."""

from __future__ import annotations

from agentreads.agents.claude.plugins import MANIFEST
from agentreads.agents.claude.plugins.assembly import Assembled, assemble
from agentreads.agents.claude.plugins.marketplace import read_marketplace
from agentreads.agents.claude.plugins.skills import plugin_skills
from agentreads.agents.claude.plugins.unfound import unfound
from agentreads.agents.claude.subagents import of_plugins
from agentreads.files.paths import child
from agentreads.files.repository import git_sees
from agentreads.files.snapshot import Snapshot
from agentreads.loading.skills import first_name_wins
from agentreads.model.launch import Launch
from agentreads.model.load import Load
from agentreads.model.skill import SkillSet, SkillStatus


def offered(fs: Snapshot, folder: str) -> tuple[str, ...]:
    return tuple([offer.folder for offer in read_marketplace(fs, folder).offers])


def installed(fs: Snapshot, launch: Launch, offering: tuple[str, ...]) -> tuple[Load, ...]:
    """Several entries may share a folder, and a user may install any one of them alone."""
    (folder,) = launch.plugins
    offers = [offer for above in offering for offer in read_marketplace(fs, above).offers if offer.folder == folder]
    found = [assemble(fs, folder, offer) for offer in offers]
    if not found and fs.entry(child(folder, MANIFEST)).is_file:
        found = [assemble(fs, folder)]
    loads = [_load(fs, launch, each) for each in found]
    own = read_marketplace(fs, folder)
    missed = unfound(fs, tuple([each.plugin for each in found if each.plugin]))
    issues = [*own.issues, *(issue for issue in missed if git_sees(fs, launch.cwd, issue.path))]
    for offer in own.offers:
        issues += [
            issue for issue in assemble(fs, offer.folder, offer).issues if issue.path == offer.declared.source.path
        ]
    return (*loads, Load(launch, (), issues=tuple(issues))) if issues else tuple(loads)


def _load(fs: Snapshot, launch: Launch, assembled: Assembled) -> Load:
    plugins = (assembled.plugin,) if assembled.plugin else ()
    skills = SkillSet(tuple(first_name_wins(plugin_skills(fs, plugins), (SkillStatus.LISTED,))))
    return Load(launch, (), skills, assembled.issues, plugins=plugins, subagents=of_plugins(fs, plugins))
