% What the planner need not weigh, and how far it looks
%   reads    the policy, its overtures, and the game's options
%   derives  unwise(Player, Action), worth_horizon(Draws), worth_scale(Dollars)
%
% An action that no rule here names, such as one that a novelty adds, is always weighed.

% How many dice and cards are played out before a position is judged by its worth.
default(search_draws, 48).
worth_horizon(Draws) :- param(search_draws, Draws).

% A lead of this many dollars of worth makes a player e times as likely to win.
default(worth_per_odds, 1800).
worth_scale(Dollars) :- param(worth_per_odds, Dollars).

% What the policy has in mind: an overture, or else what it strongly prefers.
intends(Player, Action) :- overture(Player, Action), legal(Player, Action).
intends(Player, Action) :-
    prefer(Player, Action, 10000),
    legal(Player, Action),
    not legal(Player, Any) : overture(Player, Any).

% Offers, and the lifting of mortgages, are left to the policy.
unwise(Player, offer(To, Give, Take, GiveCash, TakeCash)) :-
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)),
    not intends(Player, offer(To, Give, Take, GiveCash, TakeCash)).
unwise(Player, lift_mortgage(Property)) :-
    option(Player, lift_mortgage(Property)),
    not intends(Player, lift_mortgage(Property)).

% So is building, wherever the policy knows that it may build.
unwise(Player, Action) :-
    option(Player, Action),
    builds_on(Action, Street),
    working(Player, Street),
    not intends(Player, Action).

% To pass only puts an aim off until the next turn. That is weighed for a building, just before
% a throw that may meet a rival's. An answer to an offer, and a stay in jail, are always weighed.
debatable(Player, (accept_offer; pay_jail_fine; use_jail_card)) :- player(Player).
debatable(Player, Action) :- mover(Player), worst_rent(Player, _), builds_on(Action, _).
unwise(Player, done) :- intends(Player, Action), Action != done, not debatable(Player, Action).
unwise(Player, accept_offer) :- option(Player, accept_offer), not thinkable(Player, _).
unwise(Player, pay_jail_fine) :- legal(Player, use_jail_card).

% An overture has no weight in prefer/3, so an offer that only tempts would be favoured over it.
unwise(Player, accept_offer) :-
    option(Player, accept_offer),
    overture(Player, Action),
    Action != done,
    legal(Player, Action).

% Only the least bid is weighed, and nobody drops out below what the bank would lend.
unwise(Player, bid(Amount)) :- option(Player, bid(Amount)), not least_bid(Player, Amount).
unwise(Player, drop_out) :-
    intends(Player, bid(Amount)),
    holds(lot, Property),
    proceeds(mortgage(Property), Loan),
    Amount <= Loan.

% Raising cash has a price, so it is done as the policy says, until a debt is beyond spare deeds.
cornered(Player) :- must_raise_cash(Player), not intends(Player, mortgage(_)).
unwise(Player, mortgage(Property)) :-
    option(Player, mortgage(Property)),
    not intends(Player, mortgage(Property)),
    not cornered(Player).
unwise(Player, Action) :- option(Player, Action), demolition(Action), not cornered(Player).
demolition((sell_house(Street); sell_hotel(Street))) :- street(Street).

% A deed is sold only when cash is wanted, and for more than a mortgage would bring.
may_part_with(Player, Property) :- intends(Player, mortgage(Property)).
may_part_with(Player, Property) :- cornered(Player), owns(Player, Property).
sells_well(Property) :- mortgaged(Property), proceeds(sell(Property), Price), Price > 0.
sells_well(Property) :-
    proceeds(sell(Property), Price),
    proceeds(mortgage(Property), Loan),
    Price > Loan.
worth_selling(Player, Property) :- may_part_with(Player, Property), sells_well(Property).
unwise(Player, sell(Property)) :-
    option(Player, sell(Property)),
    not worth_selling(Player, Property).

% Nobody gives up while there is a way to raise cash.
can_raise_cash(Player) :- legal(Player, Action), proceeds(Action, Amount), Amount > 0.
unwise(Player, go_bankrupt) :- option(Player, go_bankrupt), can_raise_cash(Player).
