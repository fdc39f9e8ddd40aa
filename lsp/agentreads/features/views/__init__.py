"""A load as people look at it: its prompt, its tree and its budget. The server and `show` share these."""
