"""A table's deadlines. In each module, `due` finds the tables and `settle` acts on one."""
