% A new action: ride from a railroad to another of one's own for $20.
default(train_fare, 20).  range(train_fare, 0, 1000).

% Before rolling, a mover who stands on a railroad may ride to one that they own.
option(Player, ride_to(Railroad)) :-
    holds(phase, before_roll),
    mover(Player),
    stands_on(Player, Here),
    railroad(Here),
    railroad(Railroad),
    owns(Player, Railroad),
    Railroad != Here.

% The fare goes to the bank.
cost(ride_to(Railroad), Fare) :- railroad(Railroad), param(train_fare, Fare).

% The token goes straight there, and no salary is paid for the way.
set(position(Player), Index, ride) :- does(Player, ride_to(Railroad)), starts_at(Railroad, Index).
