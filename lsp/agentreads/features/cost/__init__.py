"""A ranking of an agent's tokens, in words."""
