% A bid must beat the standing bid by at least $25.
default(minimum_raise, 25).  range(minimum_raise, 1, 500).

% A smaller raise is too low.
refused(Player, bid(Amount), too_low) :-
    option(Player, bid(Amount)),
    holds(standing_bid, Standing),
    param(minimum_raise, Raise),
    Amount < Standing + Raise.
