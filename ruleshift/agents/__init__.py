"""Players that see a game only through what happens in it."""
