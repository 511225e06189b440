% Two streets of a colour are enough to build houses on them.
default(streets_to_build, 2).  range(streets_to_build, 1, 3).

% A player holds enough of a street's colour.
holds_enough(Player, Street) :-
    owns(Player, Street),
    colour(Street, Colour),
    param(streets_to_build, Enough),
    #count { Any : colour(Any, Colour), owns(Player, Any) } >= Enough.

% The streets that they lack neither stop the building nor have to keep level with it.
retract(refused(Player, build_house(Street), (lacks(Other); uneven(Other)))) :-
    holds_enough(Player, Street),
    not owns(Player, Other).
