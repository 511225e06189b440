"""What chance is likely to bring, computed by ProbLog from the game's own rules."""
