"""Monte Carlo tree search for any game. `planner.Planner` is the way in."""
