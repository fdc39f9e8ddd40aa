"""Rules about SKILL.md files, and about the skills of a launch together."""

from agentreads.rules.skills import body, description, field_types, fields, frontmatter, listing, name, portability

__all__ = ["body", "description", "field_types", "fields", "frontmatter", "listing", "name", "portability"]
