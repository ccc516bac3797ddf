"""Monsters: their stat lines, their kinds, and the sheets made from them."""
