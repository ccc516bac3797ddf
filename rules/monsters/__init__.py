"""Monsters: their stat lines, their types, and the sheets made from them."""
