"""A whole fight, run from one card."""
