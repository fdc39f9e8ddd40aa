"""The records that loaders write, and that rules and features read.

They are named tuples because dataclasses are slow to import and to define.
"""
