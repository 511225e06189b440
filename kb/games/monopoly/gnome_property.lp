% GNOME-p3's building and trading, where they depart from the official rules
%   derives  houses_after_hotel/2, and more refusals

% Building and lifting a mortgage take strictly more cash than they cost.
takes_spare_cash(Action) :- builds_on(Action, _).
takes_spare_cash(lift_mortgage(Property)) :- property(Property).
refused(Player, Action, no_cash_to_spare) :-
    option(Player, Action),
    takes_spare_cash(Action),
    cost(Action, Cash),
    holds(cash(Player), Cash).

% No house can be built beside a hotel.
refused(Player, build_house(Street), hotel_on(Other)) :-
    option(Player, build_house(Street)),
    neighbour(Street, Other),
    has_hotel(Other).

% No hotel can be sold beside houses, so a group that has both is locked.
refused(Player, sell_hotel(Street), houses_on(Other)) :-
    option(Player, sell_hotel(Street)),
    neighbour(Street, Other),
    holds(houses(Other), Houses),
    Houses > 0.

% Selling a hotel leaves the street bare.
houses_after_hotel(Street, 0) :- street(Street).

% A mortgaged property cannot be traded.
refused(Player, Action, mortgaged(Property)) :-
    traded(Player, Action, _, Property),
    mortgaged(Property).

% Accepting an offer takes strictly more cash than it asks. The proposer's cash is not checked.
refused(Player, accept_offer, no_cash_to_spare) :-
    option(Player, accept_offer),
    holds(offer(Player), deal(_, _, _, _, Asked)),
    holds(cash(Player), Cash),
    Cash <= Asked.
