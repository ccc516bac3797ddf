"""The dungeon between fights, run from one card."""
