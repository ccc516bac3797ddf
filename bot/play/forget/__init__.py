"""Erasing all that is stored about a user, at their own request."""
