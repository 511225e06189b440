% Selling three pots or more at once costs four coins.
default(stall_fee, 4).
default(armful, 2).

% More than an armful of pots takes a stall, and the stall has a fee.
add(coins(Player), -Fee, stall_fee) :-
    sells(Player, Pots),
    param(armful, Armful),
    Pots > Armful,
    param(stall_fee, Fee).
