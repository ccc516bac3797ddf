"""Effects, spells and the game clock."""
