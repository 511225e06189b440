% A new action: glaze the pots on one's shelf, and they sell for more.
default(glaze, 1).
default(glaze_premium, 6).
init(glazed(Player), 0) :- player(Player).

% A potter may spend a turn and a coin on glazing the whole shelf.
option(Player, glaze) :- holds(turn, Player).
cost(glaze, Cost) :- param(glaze, Cost).
set(glazed(Player), Pots, glazed) :- does(Player, glaze), holds(on_shelf(Player), Pots).

% There must be a plain pot to glaze.
refused(Player, glaze, nothing_plain) :-
    option(Player, glaze),
    holds(on_shelf(Player), Pots),
    holds(glazed(Player), Pots).

% A glazed pot sells for more.
add(coins(Player), Pots * Premium, glaze) :-
    sells(Player, _),
    holds(glazed(Player), Pots),
    param(glaze_premium, Premium).
set(glazed(Player), 0, sold) :- sells(Player, _).

% Playouts glaze now and then.
prefer(Player, glaze, 4) :- holds(turn, Player).
