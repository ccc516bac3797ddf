"""/forget, and what /help says of privacy."""
