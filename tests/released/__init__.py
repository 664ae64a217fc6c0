"""Holds what has been released: routes, pages, commands, settings and Python names.

`snapshot/` lists the facts, as recorded from ff19d7c. Today's code may add to them, and may not
take any away. `record.py` says how to record a new release.
"""
