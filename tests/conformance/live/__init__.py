"""Holds our record, and our predictions, against the real agents. See docs/conformance.md."""
