"""Detecting, characterizing and explaining what a game's rules do, for any game."""
