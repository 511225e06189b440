"""Models of a player, learned from how they played."""
