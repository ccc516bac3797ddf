"""Monsters from stat lines."""
