% A railroad is sold for 25% off its list price.
default(railroad_discount_percent, 25).  range(railroad_discount_percent, 0, 100).

retract(cost(buy(Railroad), _)) :- railroad(Railroad).

% The discount comes off whatever the railroad would have cost.
cost(buy(Railroad), Price * (100 - Percent) / 100) :-
    was(cost(buy(Railroad), Price)),
    railroad(Railroad),
    param(railroad_discount_percent, Percent).
