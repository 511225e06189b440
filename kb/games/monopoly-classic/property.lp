% Building, mortgaging, bidding and trading
%   derives  houses_after_hotel/2, and more refusals

% Nothing can be built while any street of the group is mortgaged.
refused(Player, Action, mortgaged(Other)) :-
    option(Player, Action),
    builds_on(Action, Street),
    neighbour(Street, Other),
    mortgaged(Other).

% A street cannot be mortgaged while its owner has buildings on any street of its group.
refused(Player, mortgage(Street), buildings_on(Other)) :-
    option(Player, mortgage(Street)),
    neighbour(Street, Other),
    owns(Player, Other),
    built_on(Other).

% A hotel that is sold breaks down into its houses, as far as the bank has them.
houses_after_hotel(Street, Houses) :-
    holds(hotels(Street), 1),
    param(houses_before_hotel, Taken),
    holds(houses_left, Left),
    Houses = #min { Taken; Left }.
houses_after_hotel(Street, 0) :- holds(hotels(Street), Hotels), Hotels > 1.

% Nobody may bid more than they have.
refused(Player, bid(Amount), cannot_afford) :-
    option(Player, bid(Amount)),
    holds(cash(Player), Cash),
    Cash < Amount.

% Each side of a trade must have the cash that it would pay.
would_pay(Player, From, Amount) :- holds(offer(Player), deal(From, _, _, Amount, _)).
would_pay(Player, Player, Amount) :- holds(offer(Player), deal(_, _, _, _, Amount)).
refused(Player, accept_offer, cannot_afford(Payer)) :-
    would_pay(Player, Payer, Amount),
    Amount > 0,
    holds(cash(Payer), Cash),
    Cash < Amount.

% A jail card can be traded.
has(Player, jail_card(Deck)) :- holds(jail_card(Player, Deck), true).
set(jail_card(Player, Deck), true, trade) :- receives(Player, jail_card(Deck)).
set(jail_card(Holder, Deck), false, trade) :-
    receives(_, jail_card(Deck)),
    has(Holder, jail_card(Deck)).

% Whoever takes over a mortgaged property pays the bank the interest on it.
pays(Player, bank, Debt - Value, interest(Property)) :-
    acquires(Player, Property, _),
    player(Player),
    mortgaged(Property),
    mortgage_debt(Property, Debt),
    param(mortgage_value(Property), Value).
