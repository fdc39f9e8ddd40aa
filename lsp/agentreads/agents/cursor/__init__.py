"""Cursor: `.mdc` rules of four kinds, and every Markdown name. Its client was read, and not run."""

from __future__ import annotations

from agentreads.loading.deferred import deferred
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Skills
from agentreads.model.file_pattern import FilePattern, Role, RuleKey
from agentreads.model.skill import HIDE_KEY

RULES = ".cursor/rules"
LEGACY_FILE = ".cursorrules"
MARKDOWN_NAMES = ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md")
SKILL_ROOTS = (".claude/skills", ".codex/skills", ".agents/skills", ".cursor/skills")
MAX_DESCRIPTION = 1536  # In UTF-16 units, for rules and skills alike.
RULE_KEYS = (
    RuleKey("description", "With no `globs`, the model is shown it and may ask for the rule."),
    RuleKey("globs", "Patterns, bare and separated by commas. The rule loads with a matching file.", holds_globs=True),
    RuleKey(
        "alwaysApply",
        "Exactly `true` puts the rule in every request, whatever its `globs`.",
        (("true", "In every request."), ("false", "By `globs`, else by `description`, else when it is mentioned.")),
    ),
)

AGENT = Agent(
    name="cursor",
    title="Cursor",
    version="SDK 1.5.3",
    traces=(f"{RULES}/", ".cursor/skills/", LEGACY_FILE),
    needs_use=True,
    was_run=False,
    variables=(),
    home_folder=lambda host: host.folder("", ".cursor"),
    files=(
        *file_pattern.context(*MARKDOWN_NAMES, LEGACY_FILE),
        FilePattern(
            Role.RULE, f"{RULES}/**/*.mdc", near_misses=(f"{RULES}/**/*.md", f"{RULES}/**/*.MDC"), keys=RULE_KEYS
        ),
    ),
    load=deferred(f"{__name__}.context", "load"),
    read_alone=deferred(f"{__name__}.reader", "read_alone"),
    prompt=deferred(f"{__name__}.context", "prompt"),
    loads_on_touch=True,
    skills=Skills(
        roots=(*SKILL_ROOTS, RULES),
        reach="up to ten folders below a root, but not into `build`, `dist` and the like",
        read=deferred(f"{__name__}.skill_file", "read"),
        names_are_unique=False,
        entry=deferred(f"{__name__}.skills", "entry"),
        invoke=deferred(f"{__name__}.skill_file", "invoke"),
        fields={
            "name": "Not read: the folder gives the skill its name.",
            "description": "Listed for the model, up to 1,536 characters.",
            HIDE_KEY: "The boolean `true` keeps the skill out of the listing; the user can still call it.",
            "paths": "The skill is offered only for matching files.",
            "globs": "Taken for `paths`, if that is not given.",
            "alwaysApply": "The boolean `true` turns the whole file into a rule that is in every request.",
            "metadata": "`surfaces` hides the skill from each surface (`ide`, `sdk`) that it omits.",
        },
        arguments="Not known to be filled in.",
        borrows_roots=True,
    ),
)
