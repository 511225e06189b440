% Rent
%   reads    lands_on/2, pips/1, special_rent
%   derives  rent_at(Street, Level, Rent), rent(Property, Rent), rent_per_pip(Utility, Factor),
%            owes_rent(Player, Owner, Property)

% The bare rent in a complete colour group, as a percentage of the printed one.
default(full_group_rent_percent, 200).  range(full_group_rent_percent, 0, 1000).

% A railroad's rent, by how many railroads its owner holds.
default(railroad_rent(1), 25).
default(railroad_rent(2), 50).
default(railroad_rent(3), 100).
default(railroad_rent(4), 200).
range(railroad_rent(Count), 0, 1000) :- default(railroad_rent(Count), _).

% A utility's rent for each pip on the dice, by how many utilities its owner holds.
default(utility_factor(1), 4).
default(utility_factor(2), 10).
range(utility_factor(Count), 0, 100) :- default(utility_factor(Count), _).

% The rent printed on the deed for each level of building.
rent_at(Street, Level, Rent) :- param(rent(Street, Level), Rent).

% The bare rent is higher in a complete colour group.
rent_at(Street, full_group, Rent * Percent / 100) :-
    param(rent(Street, bare), Rent),
    param(full_group_rent_percent, Percent).

% A street with a hotel earns the hotel rent.
level(Street, hotel) :- has_hotel(Street).

% A street with houses earns the rent for that many, or for the most that its deed lists.
level(Street, houses(Listed)) :-
    holds(houses(Street), Houses),
    Houses > 0,
    not has_hotel(Street),
    Listed = #max { Count : default(rent(Street, houses(Count)), _), Count <= Houses }.

% A street with no buildings earns the group rent if its owner holds the whole colour.
level(Street, full_group) :-
    owns(Owner, Street),
    not built_on(Street),
    colour(Street, Colour),
    has_group(Owner, Colour).

% Otherwise it earns the bare rent.
level(Street, bare) :-
    owns(Owner, Street),
    not built_on(Street),
    colour(Street, Colour),
    not has_group(Owner, Colour).

% A street's rent depends on how far it is developed.
rent(Street, Rent) :- level(Street, Level), rent_at(Street, Level, Rent).

% A railroad's rent depends on how many its owner holds, mortgaged or not.
rent(Railroad, Rent) :-
    railroad(Railroad),
    owns(Owner, Railroad),
    Count = #count { Any : railroad(Any), owns(Owner, Any) },
    param(railroad_rent(Count), Rent).

% So does a utility's factor.
rent_per_pip(Utility, Factor) :-
    utility(Utility),
    owns(Owner, Utility),
    Count = #count { Any : utility(Any), owns(Owner, Any) },
    param(utility_factor(Count), Factor).

% A utility's rent is its factor times the dice.
rent(Utility, Factor * Pips) :- rent_per_pip(Utility, Factor), pips(Pips).

% A player lands on a property of another's.
visits(Player, Owner, Property) :-
    lands_on(Player, Property),
    owns(Owner, Property),
    Owner != Player.

% Rent is due unless the property is mortgaged.
owes_rent(Player, Owner, Property) :- visits(Player, Owner, Property), not mortgaged(Property).

% The visitor pays the owner, unless a card names its own rent.
pays(Player, Owner, Rent, rent(Property)) :-
    owes_rent(Player, Owner, Property),
    not special_rent,
    rent(Property, Rent).
