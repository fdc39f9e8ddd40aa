"""Copilot CLI: every main file from the root to the working directory, with imports pasted in, and rules with globs."""

from __future__ import annotations

from agentreads.loading.deferred import deferred
from agentreads.model import file_pattern
from agentreads.model.agent import Agent, Importing, Skills
from agentreads.model.file_pattern import FilePattern, Format, Role, RuleKey
from agentreads.model.launch import Host
from agentreads.model.skill import HIDE_KEY, TOOLS_KEY

OWN_FILE = ".github/copilot-instructions.md"
DOT_CLAUDE_FILE = ".claude/CLAUDE.md"
MAIN_FILES = (OWN_FILE, "AGENTS.md", "CLAUDE.md", DOT_CLAUDE_FILE, "GEMINI.md")
INSTRUCTIONS, CLAUDE_RULES = ".github/instructions", ".claude/rules"
SKILL_ROOTS = (".github/skills", ".agents/skills", ".claude/skills")
SETTINGS_FILE = ".github/copilot/settings.json"
MAX_DEPTH = 8
_NEAR_OWN_FILE = (".github/copilot_instructions.md", ".github/copilot-instruction.md")
_NEAR_RULES = tuple(f"{INSTRUCTIONS}/**/*{end}.md" for end in (".instruction", "-instructions", "_instructions", ""))
RULE_KEYS = (
    RuleKey("applyTo", "Globs, separated by commas. The rule loads once a matching file is read.", holds_globs=True),
    RuleKey("description", "Listed for the model beside the globs, while the rule waits."),
    RuleKey(
        "excludeAgent",
        "`coding-agent` or `cloud-agent` drops the rule.",
        (("code-review", "Not for code review."), ("cloud-agent", "Not for the cloud agent, and not for the CLI.")),
    ),
    RuleKey("paths", "Taken for `applyTo`, if that is not given.", holds_globs=True),
)


def home_folder(host: Host) -> str | None:
    return host.folder("COPILOT_HOME", ".copilot")


AGENT = Agent(
    name="copilot",
    title="Copilot CLI",
    version="1.0.102",
    traces=(OWN_FILE, f"{INSTRUCTIONS}/", ".github/skills/"),
    needs_use=True,
    variables=("COPILOT_HOME",),
    home_folder=home_folder,
    files=(
        FilePattern(Role.CONTEXT, OWN_FILE, near_misses=_NEAR_OWN_FILE),
        *file_pattern.context(*MAIN_FILES[1:]),
        FilePattern(Role.RULE, f"{INSTRUCTIONS}/**/*.instructions.md", near_misses=_NEAR_RULES, keys=RULE_KEYS),
        FilePattern(Role.RULE, f"{CLAUDE_RULES}/**/*.md", keys=RULE_KEYS),
        *file_pattern.settings(Format.JSONC, SETTINGS_FILE),
    ),
    load=deferred(f"{__name__}.context", "load"),
    read_alone=deferred(f"{__name__}.context", "read_alone"),
    prompt=deferred(f"{__name__}.prompt", "prompt"),
    loads_on_touch=True,
    puts_inner_first=True,
    importing=Importing(
        deferred(f"{__name__}.imports", "scan"),
        MAX_DEPTH,
        pastes=True,
        code_rule="any line that starts with three backticks or tildes opens or closes a fence",
        remark="Copilot in VS Code leaves it literal",
    ),
    skills=Skills(
        roots=SKILL_ROOTS,
        reach="into no folder that starts with a dot, and stops at the first SKILL.md, even one in the root itself",
        read=deferred(f"{__name__}.skill_file", "read"),
        names_are_unique=True,
        entry=deferred(f"{__name__}.skills", "entry"),
        invoke=deferred(f"{__name__}.skill_file", "invoke"),
        fields={
            "name": "The skill's name. Without it, and always in VS Code, the folder's.",
            "description": "Listed for the model. Past 1,024 characters the skill is skipped.",
            HIDE_KEY: "`true` keeps the skill out of the listing. If it is no boolean, the skill is skipped.",
            TOOLS_KEY: "Tools that the skill may use without asking. If it is empty, the skill is skipped.",
            "user-invocable": "`false` hides it from the `/` menu. If it is no boolean, the skill is skipped.",
            "argument-hint": "A hint at the arguments. If it is a list, as `[file]` is, the skill is skipped.",
        },
        arguments="Not known to be filled in.",
        borrows_roots=True,
    ),
)
