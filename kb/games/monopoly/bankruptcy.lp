% Debt and bankruptcy
%   reads    settling/1, heir(Player, Heir)
%   derives  go_bankrupt; in_debt/1, goes_bankrupt/1

% A player's cash is below zero.
in_debt(Player) :- player(Player), holds(cash(Player), Cash), Cash < 0.

% A mover in debt cannot end the turn. Anyone else in debt plays on until their own turn ends.
refused(Player, end_turn, in_debt) :- option(Player, end_turn), in_debt(Player).

% They must raise the money, or go bankrupt.
option(Player, go_bankrupt) :- settling(Player), in_debt(Player).
goes_bankrupt(Player) :- does(Player, go_bankrupt).

% A bankrupt player leaves the board, and the debt is written off.
set(bankrupt(Player), true, bankrupt) :- goes_bankrupt(Player).
set(position(Player), none, bankrupt) :- goes_bankrupt(Player).
set(in_jail(Player), false, bankrupt) :- goes_bankrupt(Player).
set(cash(Player), 0, bankrupt) :- goes_bankrupt(Player).

% They lose their properties and their jail cards.
acquires(Heir, Property, bankrupt) :-
    goes_bankrupt(Player),
    heir(Player, Heir),
    owns(Player, Property).
set(jail_card(Player, Deck), false, bankrupt) :- goes_bankrupt(Player), deck(Deck).

% Their buildings go back to the bank's stock.
set((houses(Street); hotels(Street)), 0, bankrupt) :-
    goes_bankrupt(Player),
    owns(Player, Street),
    street(Street).
add(houses_left, Houses, bankrupt) :- goes_bankrupt(Player), buildings(Player, Houses, _).
add(hotels_left, Hotels, bankrupt) :- goes_bankrupt(Player), buildings(Player, _, Hotels).
