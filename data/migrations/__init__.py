"""The numbered SQL scripts, and the Python that they call. A released one is never edited."""
