"""Who is in a tournament: joining, checking in, seeding, leaving and being removed."""
