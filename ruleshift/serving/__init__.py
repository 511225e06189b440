"""A player for the match protocol of general game playing."""
