"""Weapons, attacks and damage."""
