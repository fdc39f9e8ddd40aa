"""Where one file names another, and the edits that keep that true when files move."""
