"""See what coding agents really read."""

__version__ = "0.2.0"
