% A city that is joined to a luxury by road is happier.
default(luxury_joy, 3).  range(luxury_joy, 0, 10).

% A road to a luxury makes a city happier, and a second one adds nothing.
mood(City, luxury, Joy) :- city(_, City), joined(City, Tile), luxury(Tile), param(luxury_joy, Joy).
