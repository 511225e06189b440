% A pot of under eight points cannot be banked.
default(minimum_pot, 8).  range(minimum_pot, 1, 50).

% The player must roll on.
refused(Player, bank, small_pot) :-
    option(Player, bank),
    holds(pot, Pot),
    param(minimum_pot, Minimum),
    Pot < Minimum.
