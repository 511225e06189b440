% Who owns what
%   reads    acquires(Owner, Property, Why)
%   derives  owns(Player, Property), has_group(Player, Colour)

% The bank starts with every property.
init(owner(Property), bank) :- property(Property).

% A player owns a property.
owns(Player, Property) :- holds(owner(Property), Player), player(Player).

% A player owns every street of a colour.
has_group(Player, Colour) :-
    owns(Player, Street),
    colour(Street, Colour),
    owns(Player, Other) : neighbour(Street, Other).

% A property changes hands.
set(owner(Property), Owner, Why) :- acquires(Owner, Property, Why).
