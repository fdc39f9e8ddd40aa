"""Holds our record, and our predictions, against the real agents. See CONTRIBUTING.md."""
