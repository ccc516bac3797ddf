"""A table: its state, its history, its clock and its secrets."""
