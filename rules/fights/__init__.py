"""A fight: who is in it, whose turn it is, and what has been struck."""
