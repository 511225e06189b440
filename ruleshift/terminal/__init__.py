"""A person plays a game in the terminal."""
