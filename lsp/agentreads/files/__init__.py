"""The disk, with unsaved text laid over it. Nothing above this layer opens a file to read it."""
