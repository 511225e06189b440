% Building houses and hotels
%   reads    managing/1, owns/2, neighbour/2, mortgaged/1
%   derives  build_house(Street) and build_hotel(Street); built_on/1, has_hotel/1,
%            buildings(Player, Houses, Hotels), builds_on(Action, Street)

% The most houses that a street can hold, which is also how many a hotel takes.
default(houses_before_hotel, 4).  range(houses_before_hotel, 1, 10).

% The most hotels that a street can hold.
default(hotels_per_street, 1).  range(hotels_per_street, 0, 10).

% The buildings that the bank starts with.
default(house_stock, 32).
default(hotel_stock, 12).
init(houses_left, Stock) :- param(house_stock, Stock).
init(hotels_left, Stock) :- param(hotel_stock, Stock).

% Every street starts bare.
init((houses(Street); hotels(Street)), 0) :- street(Street).

% A street has a hotel.
has_hotel(Street) :- holds(hotels(Street), Hotels), Hotels > 0.

% A street has a building.
built_on(Street) :- has_hotel(Street).
built_on(Street) :- holds(houses(Street), Houses), Houses > 0.

% How many houses and hotels a player has.
buildings(Player, Houses, Hotels) :-
    player(Player),
    Houses = #sum { Count, Street : owns(Player, Street), holds(houses(Street), Count) },
    Hotels = #sum { Count, Street : owns(Player, Street), holds(hotels(Street), Count) }.

% An owner may think of building on any street of theirs.
option(Player, (build_house(Street); build_hotel(Street))) :-
    managing(Player),
    owns(Player, Street),
    street(Street).

% Which street an action would build on.
builds_on((build_house(Street); build_hotel(Street)), Street) :- street(Street).

% A house and a hotel each cost the street's house cost.
cost(Action, Cost) :- builds_on(Action, Street), param(house_cost(Street), Cost).

% Building takes the whole colour group.
refused(Player, Action, lacks(Other)) :-
    option(Player, Action),
    builds_on(Action, Street),
    neighbour(Street, Other),
    not owns(Player, Other).

% Nothing can be built on a mortgaged street.
refused(Player, Action, mortgaged(Street)) :-
    option(Player, Action),
    builds_on(Action, Street),
    mortgaged(Street).

% A street that has all its houses, or a hotel, has no room for another house.
full_of_houses(Street) :- has_hotel(Street).
full_of_houses(Street) :-
    holds(houses(Street), Houses),
    param(houses_before_hotel, Most),
    Houses >= Most.
refused(Player, build_house(Street), no_room) :-
    option(Player, build_house(Street)),
    full_of_houses(Street).

% Houses go up evenly: no other street of the group may have fewer.
refused(Player, build_house(Street), uneven(Other)) :-
    option(Player, build_house(Street)),
    neighbour(Street, Other),
    holds(houses(Street), Here),
    holds(houses(Other), There),
    There < Here,
    not has_hotel(Other).

% The bank must have a house left.
refused(Player, build_house(Street), no_houses_left) :-
    option(Player, build_house(Street)),
    holds(houses_left, Left),
    Left <= 0.

% The house comes out of the bank's stock.
add(houses(Street), 1, built) :- does(_, build_house(Street)).
add(houses_left, -1, built) :- does(_, build_house(_)).

% A hotel takes a full set of houses on this street.
refused(Player, build_hotel(Street), too_few_houses(Street)) :-
    option(Player, build_hotel(Street)),
    not full_of_houses(Street).

% It also takes a full set, or a hotel, on every other street of the group.
refused(Player, build_hotel(Street), too_few_houses(Other)) :-
    option(Player, build_hotel(Street)),
    neighbour(Street, Other),
    not full_of_houses(Other).

% A street has room for only so many hotels.
refused(Player, build_hotel(Street), no_room) :-
    option(Player, build_hotel(Street)),
    holds(hotels(Street), Hotels),
    param(hotels_per_street, Most),
    Hotels >= Most.

% Hotels go up evenly too.
refused(Player, build_hotel(Street), uneven(Other)) :-
    option(Player, build_hotel(Street)),
    neighbour(Street, Other),
    holds(hotels(Street), Here),
    holds(hotels(Other), There),
    There < Here.

% The bank must have a hotel left.
refused(Player, build_hotel(Street), no_hotels_left) :-
    option(Player, build_hotel(Street)),
    holds(hotels_left, Left),
    Left <= 0.

% The hotel comes out of the bank's stock, and the houses go back to it.
add(hotels(Street), 1, built) :- does(_, build_hotel(Street)).
add(hotels_left, -1, built) :- does(_, build_hotel(_)).
set(houses(Street), 0, built) :- does(_, build_hotel(Street)).
add(houses_left, Houses, built) :- does(_, build_hotel(Street)), holds(houses(Street), Houses).
