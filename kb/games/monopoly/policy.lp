% A plain, sensible way to play, for playouts
%   derives  prefer(Player, Action, Weight)

% The cash that a player likes to keep in hand.
default(cash_reserve, 150).

% What a player can spend without touching the reserve.
spare_cash(Player, Cash - Reserve) :-
    holds(deciding, Player),
    holds(cash(Player), Cash),
    param(cash_reserve, Reserve).

% Buy, build, lift mortgages and leave jail whenever there is cash to spare.
prefer(Player, Action, 100) :-
    option(Player, Action),
    cost(Action, Cost),
    spare_cash(Player, Spare),
    Cost <= Spare.

% A jail card is there to be used.
prefer(Player, use_jail_card, 1000) :- option(Player, use_jail_card).

% With nothing better to do, move on.
prefer(Player, (done; end_turn; drop_out), 1) :- holds(deciding, Player).
prefer(Player, decline(Property), 1) :- on_sale(Player, Property).

% Bid up to the list price, out of spare cash.
prefer(Player, bid(Amount), 100) :-
    option(Player, bid(Amount)),
    holds(lot, Property),
    param(price(Property), Price),
    spare_cash(Player, Spare),
    Amount <= Price,
    Amount <= Spare.

% On one's own turn, now and then make an offer, and as often as not accept one.
prefer(Player, offer(To, Give, Take, GiveCash, TakeCash), 1) :-
    mover(Player),
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)),
    spare_cash(Player, Spare),
    GiveCash <= Spare.
prefer(Player, accept_offer, 1) :- option(Player, accept_offer).

% In debt, mortgage first and then sell. Bankruptcy is what is left.
must_raise_cash(Player) :- settling(Player), in_debt(Player).
prefer(Player, mortgage(Property), 100) :- must_raise_cash(Player), owns(Player, Property).
prefer(Player, (sell_house(Street); sell_hotel(Street)), 1) :-
    must_raise_cash(Player),
    owns(Player, Street),
    built_on(Street).
