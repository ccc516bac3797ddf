"""Strength checks."""
