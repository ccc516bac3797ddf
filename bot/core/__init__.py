"""What every command stands on: who calls, their table, and the way from a move to a commit."""
