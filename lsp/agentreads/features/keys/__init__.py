"""The frontmatter keys of rules and skills, for hovers, completion and the schema."""
