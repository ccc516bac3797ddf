"""Attacks, saving throws and hit points."""
