% What the planner need not weigh, and how far it looks
%   reads    must_raise_cash/1, on_sale/2, and the game's options and costs
%   derives  unwise(Player, Action), worth_horizon(Draws), worth_scale(Dollars)

% How many dice and cards are played out before a position is judged by its worth.
default(search_draws, 48).
worth_horizon(Draws) :- param(search_draws, Draws).

% A lead of this many dollars of worth makes a player e times as likely to win.
default(worth_per_odds, 1800).
worth_scale(Dollars) :- param(worth_per_odds, Dollars).

% A player has a use for more cash: a debt, a purchase or a building that is out of reach.
short_of_cash(Player) :- must_raise_cash(Player).
short_of_cash(Player) :-
    on_sale(Player, Property),
    refused(Player, buy(Property), cannot_afford).
short_of_cash(Player) :- could_build_with_cash(Player, _).
could_build_with_cash(Player, Action) :-
    mover(Player),
    builds_on(Action, _),
    refused(Player, Action, cannot_afford),
    Why = cannot_afford : refused(Player, Action, Why).

% Raising cash has a price, so it is done only when there is a use for it.
unwise(Player, mortgage(Property)) :- option(Player, mortgage(Property)), not short_of_cash(Player).

% Deeds and buildings are sold only to pay a debt.
sale((sell(Property); sell_house(Property); sell_hotel(Property))) :- property(Property).
unwise(Player, Action) :- option(Player, Action), sale(Action), not must_raise_cash(Player).

% Nobody gives up while there is something else to try.
unwise(Player, go_bankrupt) :- option(Player, go_bankrupt).

% A mortgage is lifted on one's own turn, and out of spare cash.
unwise(Player, lift_mortgage(Property)) :-
    option(Player, lift_mortgage(Property)),
    not mover(Player).
unwise(Player, lift_mortgage(Property)) :-
    option(Player, lift_mortgage(Property)),
    cost(lift_mortgage(Property), Cost),
    spare_cash(Player, Spare),
    Cost > Spare.
