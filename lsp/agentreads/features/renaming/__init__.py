"""Renaming a skill, and moving files."""
