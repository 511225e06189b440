"""Readers for other programs' records of play. Only these know a particular game."""
