% A plain way to play Harbour, and what a position is worth in coins
%   derives  prefer(Player, Action, Weight), worth(Player, Term, Why, Coins)

% Sell what can be sold, fill the hold, and sail rather than work.
prefer(Player, sell(Good), 20) :- option(Player, sell(Good)).
prefer(Player, buy(Good), 10) :- option(Player, buy(Good)), not last_round.
prefer(Player, sail(Port), 2) :- option(Player, sail(Port)).
prefer(Player, work, 1) :- option(Player, work).

% Cargo that is bought in the last round cannot be sold.
last_round :- holds(round, Round), param(rounds, Round).

% Bid no more than the dues of one rival for a whole term.
prefer(Player, bid(Bid), 1) :-
    option(Player, bid(Bid)),
    param(dues, Dues),
    param(charter_term, Term),
    Bid <= Dues * Term.

% Coins are safe.
worth(Player, assets, coins, Coins) :- holds(coins(Player), Coins).

% Cargo has earned half its markup once it is on board.
worth(Player, short_term, cargo(Good), Crates * (Price + Markup / 2)) :-
    holds(crates(Player, Good), Crates),
    holds(price(Good), Price),
    param(markup, Markup),
    not terminal.

% The charter brings in about one rival's dues each round of its term.
worth(Player, short_term, charter, Dues * Term) :-
    holds(charter, Player),
    player(Player),
    param(dues, Dues),
    param(charter_term, Term),
    not terminal.

% For `odds`, a turn lasts until work or a voyage ends it.
forecast_turn_ends(Player) :- ends_turn(Player).
