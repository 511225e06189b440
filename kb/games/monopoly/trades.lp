% Trades between players
%
% offer(To, Give, Take, GiveCash, TakeCash) proposes a deal, as the proposer
% sees it. Give and Take are each `nothing`, one item, or and(Item, More).
%
%   reads    managing/1, owns/2, and more of has(Player, Item)
%   derives  offer/5 and accept_offer; traded(Player, Action, Holder, Item), receives(Player, Item)

% Each player has at most one offer waiting for them.
init(offer(Player), none) :- player(Player).

% A player who has the floor may propose any deal to any other.
open(Player, offer(To, Give, Take, GiveCash, TakeCash)) :-
    does(Player, offer(To, Give, Take, GiveCash, TakeCash)),
    managing(Player),
    player(To),
    To != Player.

% A rival holds the one street that a player lacks to complete a colour.
last_missing(Player, Street, Rival) :-
    owns(Player, Own),
    neighbour(Own, Street),
    owns(Rival, Street),
    Rival != Player,
    owns(Player, Other) : neighbour(Street, Other).

% Planners consider only fair offers: never below list price, and never above the cash that
% the proposer has not yet promised to anyone.
promised_cash(Player, Promised) :-
    player(Player),
    Promised = #sum { Amount, To : holds(offer(To), deal(Player, _, _, Amount, _)) }.
unpromised_cash(Player, Cash - Promised) :-
    managing(Player),
    holds(cash(Player), Cash),
    promised_cash(Player, Promised).

% They may offer the list price for any rival's street, and on their own turn a premium.
default(offer_percent(fair), 150).
default(offer_percent(generous), 250).
option(Player, offer(Rival, nothing, Street, Price, 0)) :-
    unpromised_cash(Player, Cash),
    owns(Rival, Street),
    Rival != Player,
    street(Street),
    param(price(Street), Price),
    Price <= Cash.
option(Player, offer(Rival, nothing, Street, Price * Percent / 100, 0)) :-
    mover(Player),
    unpromised_cash(Player, Cash),
    owns(Rival, Street),
    Rival != Player,
    street(Street),
    param(price(Street), Price),
    param(offer_percent(_), Percent),
    Price * Percent / 100 <= Cash.

% Or a swap that completes a colour for both, with cash to make up any shortfall in price.
listed_swap(Player, offer(Rival, Ours, Theirs, Shortfall, 0)) :-
    unpromised_cash(Player, Cash),
    last_missing(Player, Theirs, Rival),
    last_missing(Rival, Ours, Player),
    not neighbour(Ours, Theirs),
    param(price(Ours), Given),
    param(price(Theirs), Taken),
    Shortfall = #sum { Taken - Given : Taken > Given },
    Shortfall <= Cash.
option(Player, Swap) :- listed_swap(Player, Swap).

% The other player must be in the game.
refused(Player, offer(To, Give, Take, GiveCash, TakeCash), bankrupt(To)) :-
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)),
    not in_game(To).

% They must not have an offer waiting already.
refused(Player, offer(To, Give, Take, GiveCash, TakeCash), offer_waiting) :-
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)),
    not holds(offer(To), none).

% Neither amount may be negative.
refused(Player, offer(To, Give, Take, GiveCash, TakeCash), negative_amount) :-
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)),
    (GiveCash; TakeCash) < 0.

% The offer waits until the other player has the floor.
set(offer(To), deal(Player, Give, Take, GiveCash, TakeCash), offered) :-
    does(Player, offer(To, Give, Take, GiveCash, TakeCash)).

% They may then accept it.
option(Player, accept_offer) :- managing(Player), holds(offer(Player), deal(_, _, _, _, _)).

% It is gone once they accept it, are done or go bankrupt.
set(offer(Player), none, answered) :- does(Player, (accept_offer; done; go_bankrupt)).

% The proposer must still be in the game.
refused(Player, accept_offer, bankrupt(From)) :-
    option(Player, accept_offer),
    holds(offer(Player), deal(From, _, _, _, _)),
    not in_game(From).

% What each side would put into a deal, when it is offered and again when it is accepted.
stake(Player, offer(To, Give, Take, GiveCash, TakeCash), Player, Give) :-
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)).
stake(Player, offer(To, Give, Take, GiveCash, TakeCash), To, Take) :-
    option(Player, offer(To, Give, Take, GiveCash, TakeCash)).
stake(Player, accept_offer, From, Give) :- holds(offer(Player), deal(From, Give, _, _, _)).
stake(Player, accept_offer, Player, Take) :- holds(offer(Player), deal(_, _, Take, _, _)).

% A stake of several items is taken apart.
stake(Player, Action, Holder, (Item; More)) :- stake(Player, Action, Holder, and(Item, More)).
several(and(Item, More)) :- stake(_, _, _, and(Item, More)).
traded(Player, Action, Holder, Item) :-
    stake(Player, Action, Holder, Item),
    Item != nothing,
    not several(Item).

% Each side must hold what it puts in.
has(Player, Property) :- owns(Player, Property).
refused(Player, Action, not_held(Item)) :-
    traded(Player, Action, Holder, Item),
    not has(Holder, Item).

% A street with buildings cannot be traded.
refused(Player, Action, buildings_on(Street)) :-
    traded(Player, Action, _, Street),
    built_on(Street).

% Nor can one be handed over while its colour group has buildings.
refused(Player, accept_offer, buildings_on(Other)) :-
    traded(Player, accept_offer, _, Street),
    neighbour(Street, Other),
    built_on(Other).

% A deal is struck.
deal(From, To, GiveCash, TakeCash) :-
    does(To, accept_offer),
    holds(offer(To), deal(From, _, _, GiveCash, TakeCash)).

% The cash changes hands.
pays(From, To, GiveCash, trade) :- deal(From, To, GiveCash, _), GiveCash > 0.
pays(To, From, TakeCash, trade) :- deal(From, To, _, TakeCash), TakeCash > 0.

% Each side receives what the other put in.
receives(To, Item) :- deal(From, To, _, _), traded(To, accept_offer, From, Item).
receives(From, Item) :- deal(From, To, _, _), traded(To, accept_offer, To, Item).
acquires(Player, Property, trade) :- receives(Player, Property), property(Property).
