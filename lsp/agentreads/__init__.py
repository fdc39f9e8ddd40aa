"""See what coding agents really read."""

__version__ = "0.1.0"
