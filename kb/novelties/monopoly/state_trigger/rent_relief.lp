% A player with under $200 in cash pays half the rent.
default(relief_threshold, 200).  range(relief_threshold, 0, 5000).
default(relief_percent, 50).  range(relief_percent, 0, 100).

% A player is short of cash.
needs_relief(Player) :-
    player(Player),
    holds(cash(Player), Cash),
    param(relief_threshold, Threshold),
    Cash < Threshold.

retract(pays(Player, _, _, rent(_))) :- needs_relief(Player).

% They pay a share of whatever the rent would have been.
pays(Player, Owner, Rent * Percent / 100, rent(Property)) :-
    was(pays(Player, Owner, Rent, rent(Property))),
    needs_relief(Player),
    param(relief_percent, Percent).
