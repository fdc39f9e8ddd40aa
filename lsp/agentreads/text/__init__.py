"""Offsets, positions, edits and wording. Knows nothing of files or agents."""
