% Nothing may be built on the green streets.
refused(Player, Action, restricted(green)) :-
    option(Player, Action),
    builds_on(Action, Street),
    colour(Street, green).
