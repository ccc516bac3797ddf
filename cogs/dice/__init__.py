"""Plain and saved rolls."""
