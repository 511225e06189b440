% A plain, sensible way to play Monopoly, in place of the game's own policy. The benchmarks of the
% engine and the reasoner use it, so that their figures do not move whenever strategy is tuned.
retract(prefer(_, _, _)).

% What a player can spend and still keep $150 in hand.
spare_cash(Player, Cash - 150) :- holds(deciding, Player), holds(cash(Player), Cash).

% Buy, build, lift mortgages and leave jail whenever there is cash to spare.
prefer(Player, Action, 100) :-
    option(Player, Action),
    cost(Action, Cost),
    spare_cash(Player, Spare),
    Cost <= Spare.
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

% On one's own turn, now and then offer a premium for the last street of a colour, or a swap.
prefer(Player, offer(Rival, nothing, Street, Price * 150 / 100, 0), 1) :-
    mover(Player),
    managing(Player),
    last_missing(Player, Street, Rival),
    param(price(Street), Price),
    spare_cash(Player, Spare),
    Price * 150 / 100 <= Spare.
prefer(Player, Swap, 1) :- mover(Player), listed_swap(Player, Swap).

% Accept an offer as often as not.
prefer(Player, accept_offer, 1) :- option(Player, accept_offer).

% In debt, mortgage first and then sell. Bankruptcy is what is left.
prefer(Player, mortgage(Property), 100) :- must_raise_cash(Player), owns(Player, Property).
prefer(Player, (sell_house(Street); sell_hotel(Street)), 1) :-
    must_raise_cash(Player),
    owns(Player, Street),
    built_on(Street).
