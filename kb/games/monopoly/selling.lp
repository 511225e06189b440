% Selling buildings back to the bank
%   reads    may_raise_cash/1, houses_after_hotel(Street, Houses)
%   derives  sell_house(Street) and sell_hotel(Street)

% What the bank pays for a building, as a percentage of what it cost.
default(house_sale_percent, 50).  range(house_sale_percent, 0, 300).
default(hotel_sale_percent, 50).  range(hotel_sale_percent, 0, 300).

% An owner may sell a house.
option(Player, sell_house(Street)) :-
    may_raise_cash(Player),
    owns(Player, Street),
    holds(houses(Street), Houses),
    Houses > 0.

% Houses come down evenly: no other street of the group may have more.
refused(Player, sell_house(Street), uneven(Other)) :-
    option(Player, sell_house(Street)),
    neighbour(Street, Other),
    holds(houses(Street), Here),
    holds(houses(Other), There),
    There > Here.

% Hotels come down before houses.
refused(Player, sell_house(Street), hotel_on(Other)) :-
    option(Player, sell_house(Street)),
    neighbour(Street, Other),
    has_hotel(Other).

% The bank pays a share of the house cost.
proceeds(sell_house(Street), Cost * Percent / 100) :-
    param(house_cost(Street), Cost),
    param(house_sale_percent, Percent).

% The house goes back to the bank's stock.
add(houses(Street), -1, sold) :- does(_, sell_house(Street)).
add(houses_left, 1, sold) :- does(_, sell_house(_)).

% An owner may sell a hotel.
option(Player, sell_hotel(Street)) :-
    may_raise_cash(Player),
    owns(Player, Street),
    has_hotel(Street).

% Hotels come down evenly too.
refused(Player, sell_hotel(Street), uneven(Other)) :-
    option(Player, sell_hotel(Street)),
    neighbour(Street, Other),
    holds(hotels(Street), Here),
    holds(hotels(Other), There),
    There > Here.

% The bank pays a share of the hotel and of the houses that it took, less any that come back.
proceeds(sell_hotel(Street), (Taken + 1 - Back) * Cost * Percent / 100) :-
    houses_after_hotel(Street, Back),
    param(houses_before_hotel, Taken),
    param(house_cost(Street), Cost),
    param(hotel_sale_percent, Percent).

% The hotel goes back to the bank's stock, and any houses come out of it.
add(hotels(Street), -1, sold) :- does(_, sell_hotel(Street)).
add(hotels_left, 1, sold) :- does(_, sell_hotel(_)).
add(houses(Street), Back, sold) :- does(_, sell_hotel(Street)), houses_after_hotel(Street, Back).
add(houses_left, -Back, sold) :- does(_, sell_hotel(Street)), houses_after_hotel(Street, Back).
