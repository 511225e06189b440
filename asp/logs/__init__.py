"""Records of play: what a log says, and the JSON Lines format that stores it."""
