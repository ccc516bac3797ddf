"""The files that a table travels in: CSV for its characters, JSON for the whole table."""
