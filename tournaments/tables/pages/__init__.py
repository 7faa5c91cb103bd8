"""The table's page: who may see it, what it shows, and the presses that it takes."""
