"""The agents. All that is particular to one of them is in its module or package."""

from agentreads.agents import cast, claude, codex, copilot, cursor, gemini, opencode, radian

AGENTS = (
    radian.AGENT,
    cast.AGENT,
    claude.AGENT,
    codex.AGENT,
    gemini.AGENT,
    copilot.AGENT,
    cursor.AGENT,
    opencode.AGENT,
)
BY_NAME = {agent.name: agent for agent in AGENTS}
