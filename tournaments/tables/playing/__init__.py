"""Playing at a table: a move, the steps that follow it, and the lock that it is made under."""
