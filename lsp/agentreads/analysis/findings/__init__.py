"""From each agent's violations to one list of findings."""
