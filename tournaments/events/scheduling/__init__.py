"""Tournaments and series before they start: their dates, settings and likely length."""
