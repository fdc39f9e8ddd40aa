"""Plugins that an agent drops, and what it passes over in those that it loads."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from agentreads.files.paths import SEP, is_inside, name_of, parent, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Place, Severity
from agentreads.model.load import LoaderIssueKind
from agentreads.model.skill import SkillDefectKind, SkillSet
from agentreads.rules.files.issues import report_issue
from agentreads.rules.files.strays import NOT_DISCOVERED
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule
from agentreads.rules.skills.body import LINK_MISSING
from agentreads.rules.skills.listing import NOT_LISTED
from agentreads.syntax.links import links, possible_paths
from agentreads.syntax.mentions import outline_of
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import is_blank
from agentreads.text.wording import excerpt

INVALID = Rule(
    "plugin-invalid",
    Severity.WARNING,
    """A manifest drops its plugin, or names a path that leads nowhere.

    Claude Code drops a whole plugin, with no message, if `.claude-plugin/plugin.json` is not valid JSON, has no usable
    `name`, has a path that does not start with `./`, or names a folder under `agents`. An entry of `marketplace.json`
    is held to more, and a marketplace without `owner` loads nothing. A path that is missing, or that leaves the plugin
    by `..` or a link, is skipped. So is a missing file that `gemini-extension.json` names. An empty manifest is a hint.

    Fixes: add `./`, if the path then leads somewhere; name a skill's folder in place of its `SKILL.md`.
    """,
)


INVALID.on(LoaderIssueKind.PLUGIN)(report_issue)
NOT_DISCOVERED.on(LoaderIssueKind.UNDISCOVERED)(report_issue)


@NOT_LISTED.on(SkillSet)
def _undescribed_commands(context: Context, skills: SkillSet) -> Iterator[Problem]:
    """A skill without a description has a finding of its own, and an empty file is not written yet."""
    for skill in skills.skills:
        reading = skill.reading if skill.is_undescribed and skill.is_command else None
        if reading is None or reading.is_inline or name_of(reading.path).lower() == "readme.md":
            continue
        if reading.source and not is_blank(reading.source.text):
            is_broken = any(defect.kind is SkillDefectKind.BAD_FRONTMATTER for defect in reading.defects)
            cause = "its frontmatter does not parse, so it has" if is_broken else "it has"
            sentences = (
                f"{WHO} never tell{S} the model of this plugin's command: {cause} no `description`.",
                "Only the user can run it. If that is meant, say so with `disable-model-invocation: true`.",
            )
            yield Problem(reading.source.path, context.top(reading.source.path), sentences)


@LINK_MISSING.on(SkillSet)
def _links_out(context: Context, skills: SkillSet) -> Iterator[Problem]:
    """Installing copies the plugin's folder alone. One in an agent's own folder is used where it lies."""
    fs, root = context.fs, context.site.root
    for skill in skills.skills:
        plugin, reading = skill.plugin, skill.reading
        source = reading.source if plugin and reading and not skill.is_command else None
        if not (plugin and source and "../" in source.parsed_text) or f"{SEP}." in plugin.folder[len(root) :]:
            continue
        leaves = partial(_leaves, fs, root, plugin.folder, parent(source.path))
        if is_inside(source.path, plugin.folder) and any(map(leaves, possible_paths(source))):
            found = [link for link in links(source.parsed(outline_of)) if not link.is_code and leaves(link.path)]
            related = tuple([Place(source.path, link.span, "This one too") for link in found[1:MAX_ALIKE]])
            for link in found[:1]:
                sentences = (
                    f"{excerpt(link.path)} leaves the plugin, and {WHO} install{S} only the plugin's own folder.",
                    "Copy the file into the plugin, or name the other plugin's skill.",
                )
                yield Problem(source.path, link.span, sentences, (), Severity.INFO, related=related, point="links out")


def _leaves(fs: Snapshot, root: str, plugin: str, base: str, path: str) -> bool:
    """A link that leads nowhere has its own finding."""
    target = resolve(base, path)
    return is_inside(target, root) and not is_inside(target, plugin) and fs.entry(target).exists
