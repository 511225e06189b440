% The first die shows each face in proportion to its pips.
override(weight(1, Pips), Pips) :- Pips = 1..6.
