% A ship that enters Southport pays one coin for each crate on board.
default(cargo_duty, 1).  range(cargo_duty, 0, 10).

% The duty goes to the bank, whoever holds the charter.
pays(Player, bank, Load * Duty, cargo_duty) :-
    arrives(Player, southport),
    load(Player, Load),
    param(cargo_duty, Duty).
