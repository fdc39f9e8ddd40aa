"""Rewrites all that repeats the agents and the rules: `make docs`. A test holds the files equal to this."""

import json
import re
from pathlib import Path

from agentreads.agents import AGENTS
from agentreads.features.keys.skill_schema import schema as skill_schema
from agentreads.rules import RULES
from scripts import extension_files
from scripts.rule_reference import reference

ROOT = Path(__file__).parents[1]
NAMES = [agent.name for agent in AGENTS]


def generated() -> dict[str, str]:
    """The text of each file, by its path from the root."""
    outputs = [f"schemas/{command}.schema.json" for command in ("check", "cost", "diff", "show", "why")]
    return {
        "docs/rules.md": reference(),
        "schemas/settings.schema.json": _settings_schema(),
        "schemas/skill-frontmatter.schema.json": json.dumps(skill_schema(), indent=2) + "\n",
        **{path: _with_agents(_read(path)) for path in outputs},
        "client-vscode/package.json": _manifest(),
        "client-vscode/src/files.ts": extension_files.module(),
    }


def _read(path: str) -> str:
    return (ROOT / path).read_text("utf-8")


def _with_list(text: str, before: str, items: str) -> str:
    """Replaces each list that follows the pattern `before`. The rest of the file is laid out by hand."""
    text, found = re.subn(rf'({before})\[(?:"[^"]*"|[\s,])*\]', lambda match: match[1] + items, text)
    if not found:
        raise LookupError(f"No list follows {before}")
    return text


def _with_agents(text: str) -> str:
    return _with_list(text, rf'"enum": (?=\[\s*"{NAMES[0]}")', json.dumps(NAMES))


def _settings_schema() -> str:
    schema = json.loads(_read("schemas/settings.schema.json"))
    schema["properties"]["agents"]["items"]["enum"] = NAMES
    schema["properties"]["rules"]["properties"] = {
        code: {
            "description": f"{rule.summary} Default: {rule.severity.label}.",
            "allOf": [{"$ref": "#/definitions/level"}],
        }
        for code, rule in sorted(RULES.items())
    }
    schema["definitions"]["code"]["enum"] = sorted(RULES)
    return json.dumps(schema, indent=2) + "\n"


def _manifest() -> str:
    text = _with_agents(_read("client-vscode/package.json"))
    events = json.dumps(extension_files.activation_events(), indent=2).replace("\n", "\n  ")
    text = _with_list(text, '"activationEvents": ', events)
    titles = json.dumps([agent.title for agent in AGENTS])
    return _with_list(text, rf'"enumDescriptions": (?=\[\s*"{AGENTS[0].title}")', titles)


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_text(text, "utf-8", newline="\n")
