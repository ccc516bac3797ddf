"""Making, changing and showing characters."""
