"""What an editor offers, as plain functions. Knows nothing of the protocol."""
