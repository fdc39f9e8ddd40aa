"""Rules about SKILL.md files, and about the skills of a launch together."""

from agentreads.rules.skills import (
    accidents,
    body,
    call_paths,
    description,
    field_types,
    fields,
    frontmatter,
    listing,
    name,
    portability,
)

__all__ = [
    "accidents",
    "body",
    "call_paths",
    "description",
    "field_types",
    "fields",
    "frontmatter",
    "listing",
    "name",
    "portability",
]
