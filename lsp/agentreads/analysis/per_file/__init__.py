"""Questions about one file, answered from the few launches near it."""
