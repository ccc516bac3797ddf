"""Makes the manual's reference pages from the command tree and the games' files."""
