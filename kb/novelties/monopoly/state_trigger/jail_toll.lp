% Passing the jail, or stopping to visit, costs $60.
default(jail_toll, 60).  range(jail_toll, 0, 1000).

% The toll goes to the bank. Being sent to jail is free.
pays(Player, bank, Toll, jail_toll) :- passes(Player, jail), param(jail_toll, Toll).
