"""The records that loaders write, and that rules and features read.

They are named tuples because dataclasses are slow to import and to define. Those that caches use as keys hash
by identity: launches share them, and comparing their contents would cost more than the cache saves.
"""
