"""What is checked: a root, its settings, the agents in use, and what a path's name says."""
