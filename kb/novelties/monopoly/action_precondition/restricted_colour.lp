% Nothing may be built on the orange streets.
default(restricted_colour, orange).

% Neither houses nor hotels may go up on a street of the restricted colour.
refused(Player, Action, restricted(Colour)) :-
    option(Player, Action),
    builds_on(Action, Street),
    colour(Street, Colour),
    param(restricted_colour, Colour).
