"""Blows and hit points."""
