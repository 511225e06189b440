% Buying from the bank
%   reads    lands_on/2, settling/1
%   derives  buy(Property) and decline(Property), auction_opens(Property)

init(may_buy(Player), false) :- player(Player).

% Landing on a property that the bank holds opens a purchase.
set(may_buy(Player), true, unowned(Property)) :-
    lands_on(Player, Property),
    holds(owner(Property), bank).

% The mover must then buy it or decline it.
on_sale(Player, Property) :-
    settling(Player),
    holds(may_buy(Player), true),
    stands_on(Player, Property).
option(Player, (buy(Property); decline(Property))) :- on_sale(Player, Property).

% The turn cannot end until the purchase is settled.
refused(Player, (end_turn; go_bankrupt), purchase_open) :- on_sale(Player, _).

% A purchase costs the list price.
cost(buy(Property), Price) :- param(price(Property), Price).

% The buyer gets the deed, and the purchase closes.
acquires(Player, Property, bought) :- does(Player, buy(Property)).
set(may_buy(Player), false, bought) :- does(Player, buy(_)).

% A property that is declined goes to auction.
auction_opens(Property) :- does(_, decline(Property)).
