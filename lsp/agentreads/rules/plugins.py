"""Plugins that an agent drops, and what it passes over in those that it loads."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.paths import name_of
from agentreads.model.finding import Fix, Severity
from agentreads.model.load import Flaw, FlawKind
from agentreads.model.skill import FaultKind, SkillSet
from agentreads.rules.files.strays import NOT_DISCOVERED
from agentreads.rules.phrasing import WHO, S
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.skills.listing import NOT_LISTED
from agentreads.text.spans import Edit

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


@INVALID.on(FlawKind.PLUGIN)
@NOT_DISCOVERED.on(FlawKind.UNDISCOVERED)
def _flaw(context: Context, flaw: Flaw) -> Iterator[Problem]:
    edits = (Edit(flaw.path, flaw.span, flaw.replacement),) if flaw.replacement else ()
    fixes = (Fix(flaw.fix_title, flaw.is_certain, edits),) if edits else ()
    yield Problem(flaw.path, flaw.span, (flaw.message,), fixes, flaw.severity, cause=flaw.cause)


@NOT_LISTED.on(SkillSet)
def _undescribed_commands(context: Context, skills: SkillSet) -> Iterator[Problem]:
    """A skill without a description has a finding of its own."""
    for skill in skills.skills:
        reading = skill.reading if skill.is_undescribed and skill.is_command else None
        if reading and reading.source and not reading.is_inline and name_of(reading.path).lower() != "readme.md":
            is_broken = any(fault.kind is FaultKind.BAD_FRONTMATTER for fault in reading.faults)
            cause = "its frontmatter does not parse, so it has" if is_broken else "it has"
            sentences = (
                f"{WHO} never tell{S} the model of this plugin's command: {cause} no `description`.",
                "Only the user can run it. If that is meant, say so with `disable-model-invocation: true`.",
            )
            yield Problem(reading.source.path, context.top(reading.source.path), sentences)
