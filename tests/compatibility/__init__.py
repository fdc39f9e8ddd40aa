"""Holds this release to the last one. CONTRIBUTING.md says how to record a release."""
