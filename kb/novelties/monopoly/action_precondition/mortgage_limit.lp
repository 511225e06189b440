% A player may have only two mortgages at a time.
default(mortgage_limit, 2).  range(mortgage_limit, 0, 28).

% A player has as many mortgages as the bank allows.
at_mortgage_limit(Player) :-
    player(Player),
    param(mortgage_limit, Limit),
    #count { Property : owns(Player, Property), mortgaged(Property) } >= Limit.

% The bank lends no more, except to a player in debt.
refused(Player, mortgage(Property), too_many_mortgages) :-
    option(Player, mortgage(Property)),
    at_mortgage_limit(Player),
    not in_debt(Player).
