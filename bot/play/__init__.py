"""Use cases: each takes a `Caller`, checks permission, runs one transaction and returns a value."""
