"""Spells: who may cast them, and what they and any other effect do to a target."""
