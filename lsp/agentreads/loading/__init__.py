"""Mechanics that agents share. Nothing here asks which agent is calling."""
