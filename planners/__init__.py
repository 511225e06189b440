"""Choosing moves, for any game."""
