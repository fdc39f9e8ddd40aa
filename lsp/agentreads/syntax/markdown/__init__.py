"""CommonMark, as far as imports and links need it, with the offset of everything.

The Python parsers give no positions inside a line and are too slow for a keystroke. The tests hold this one
against markdown-it-py.
"""
