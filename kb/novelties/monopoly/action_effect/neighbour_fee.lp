% Buying a street costs $30 to each rival who owns one of its colour.
default(neighbour_fee, 30).  range(neighbour_fee, 0, 1000).

% A rival is paid once, however many streets of the colour they own.
pays(Player, Rival, Fee, neighbour_fee) :-
    does(Player, buy(Street)),
    neighbour(Street, Other),
    owns(Rival, Other),
    Rival != Player,
    param(neighbour_fee, Fee).
