"""Loaded dice and changed decks: testing what chance picks, and learning its new weights."""
