"""Why a file does or does not reach each agent, and what an agent has been told once it opens one."""
