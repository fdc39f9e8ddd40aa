"""What code lenses and inlay hints say."""
