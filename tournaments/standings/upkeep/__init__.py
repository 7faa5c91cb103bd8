"""Keeps the standings in step with the results. Pages only read what it writes."""
