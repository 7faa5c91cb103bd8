"""Running the rounds: reading a stage, pairing and calling it, and what a TD may change."""
