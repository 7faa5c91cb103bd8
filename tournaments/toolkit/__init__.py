"""Plumbing that any app may use. It imports no other app."""
