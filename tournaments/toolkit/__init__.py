"""Plumbing that any app may use. It has no models, and imports no app."""
