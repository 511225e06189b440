"""The circuit engine: a game ground once into gates, which play one game in each bit of a word."""
