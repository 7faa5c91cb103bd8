"""What staff do to a table, and what it keeps as evidence for them."""
