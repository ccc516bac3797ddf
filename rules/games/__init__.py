"""The games. Each is a TOML file here."""
