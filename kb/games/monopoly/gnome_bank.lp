% GNOME-p3's bank, where it departs from the official rules
%   derives  sell(Property), bounces/2, heir/2, called_off

% The bank never overdraws: a salary or a reward that it cannot cover goes unpaid.
bounces(Player, Why) :- pays(bank, Player, Amount, Why), holds(cash(bank), Cash), Cash < Amount.

% A mortgage or a sale that it cannot cover is refused.
refused(Player, Action, bank_is_short) :-
    option(Player, Action),
    proceeds(Action, Proceeds),
    holds(cash(bank), Cash),
    Cash < Proceeds.

% What the bank pays for a property, as a percentage of its list price.
default(property_sale_percent, 50).  range(property_sale_percent, 0, 300).
sale_price(Property, Price * Percent / 100) :-
    param(price(Property), Price),
    param(property_sale_percent, Percent).

% An owner may sell a property back to the bank.
option(Player, sell(Property)) :- may_raise_cash(Player), owns(Player, Property).
acquires(bank, Property, sold) :- does(_, sell(Property)).

% Its own buildings must be sold first.
refused(Player, sell(Street), buildings_on(Street)) :-
    option(Player, sell(Street)),
    built_on(Street).

% So must those of its colour group.
refused(Player, sell(Street), buildings_on(Other)) :-
    option(Player, sell(Street)),
    neighbour(Street, Other),
    built_on(Other).

% The bank pays the sale price.
proceeds(sell(Property), Price) :- sale_price(Property, Price), not mortgaged(Property).

% For a mortgaged property it keeps what is owed, but never asks for more.
proceeds(sell(Property), Proceeds) :-
    mortgaged(Property),
    sale_price(Property, Price),
    mortgage_debt(Property, Debt),
    Proceeds = #max { Price - Debt; 0 }.

% A bankrupt player's properties go to the bank, with no auction, and the turn is over.
heir(Player, bank) :- player(Player).
turn_ends :- goes_bankrupt(_).

% The game is called off if anyone has more than this in cash between two turns.
default(cash_limit, 10000).  range(cash_limit, 1500, 20000).
called_off :-
    holds(between_turns, true),
    player(Player),
    holds(cash(Player), Cash),
    param(cash_limit, Limit),
    Cash > Limit.

% The moment between two turns lasts until the next thing happens.
init(between_turns, false).
set(between_turns, true, new_turn) :- turn_ends.
set(between_turns, false, play) :- holds(between_turns, true), not turn_ends.
