"""The referee and everything that joins it to a table.

Only the documented names in `assistant.games` are public (docs/interface.md); the rest is private.
"""
