"""A table's deadlines. Each module has the ones that are `due`, and a way to `settle` them."""
