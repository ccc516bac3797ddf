"""What every command uses: its caller, their table, and the steps from handler to commit."""
