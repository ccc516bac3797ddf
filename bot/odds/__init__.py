"""Exact odds and their chart, worked out in a process of their own."""
