"""Plans for games of one player and no chance. `plans.find_plan` is the way in."""
