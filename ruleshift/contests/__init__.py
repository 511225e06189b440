"""Compares the neural learners on the same examples and games, at equal CPU time."""
