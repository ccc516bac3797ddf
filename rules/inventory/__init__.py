"""Items, coins and what carrying them costs."""
