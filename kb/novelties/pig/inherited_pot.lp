% After a bust the pot is not lost, but passes to the rival.
retract(set(pot, _, new_turn)) :- bust.
