% L1: a garrison may step out to attack, if that is safe.
override(leash, 1).
