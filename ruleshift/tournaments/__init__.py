"""Series of games between agents, in worlds whose rules may change, and their scores."""
