% L0: a garrison never leaves its city.
override(leash, 0).
