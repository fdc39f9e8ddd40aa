"""Holds our record, and our predictions, against the real Claude Code, Codex and Gemini CLI. See docs/agents.md."""
