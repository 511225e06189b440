% An avenue is for sale only to a player with $1000 in cash.
default(avenue_minimum_cash, 1000).  range(avenue_minimum_cash, 0, 5000).

% For anyone poorer no purchase opens, so there is no auction either.
retract(set(may_buy(Player), true, unowned(Street))) :-
    named(Street, avenue),
    holds(cash(Player), Cash),
    param(avenue_minimum_cash, Minimum),
    Cash < Minimum.
