"""Learning new rules, out of the game's own predicates, where no parameter fits."""
