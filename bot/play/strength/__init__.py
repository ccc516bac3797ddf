"""Changes to Strength, and the game time that ends them."""
