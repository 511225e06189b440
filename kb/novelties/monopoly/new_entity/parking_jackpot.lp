% A new fluent: taxes build a jackpot, won on Free Parking.
init(jackpot, 0).

% The bank sets aside what it collects on the tax squares.
add(jackpot, Tax, tax(Place)) :- pays(_, bank, Tax, tax(Place)).

% Whoever lands on Free Parking wins all of it.
pays(bank, Player, Jackpot, jackpot) :- lands_on(Player, free_parking), holds(jackpot, Jackpot).

% The jackpot then starts again from nothing.
set(jackpot, 0, won) :- pays(bank, Player, _, jackpot), not bounces(Player, jackpot).
