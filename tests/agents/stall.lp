% A market stall. Work always pays best, so nobody has a reason to try anything else.
player(ann; bob).
rival(ann, bob). rival(bob, ann).
default(wage, 10).
default(cost(polish), 1).  range(cost(polish), 0, 50).
default(cost(feast), 900). range(cost(feast), 0, 2000).
init(cash(Player), 0) :- player(Player).
init(turn, ann).
init(day, 0).
init(polished, false).
init(working, false).

option(Player, (work; polish; feast; steal)) :- holds(turn, Player).
refused(Player, polish, already_done) :- option(Player, polish), holds(polished, true).
refused(Player, steal, watched) :- option(Player, steal).
add(cash(Player), -Cost, spent) :- does(Player, Action), param(cost(Action), Cost).
set(polished, true, shine) :- does(_, polish).

set(working, true, begun) :- does(_, work).
chance(customers(1..3), 1) :- holds(working, true).
day_ends :- does(chance, _).
add(cash(Player), Count * Wage, earned) :-
    does(chance, customers(Count)), holds(turn, Player), param(wage, Wage).
set((working; polished), false, night) :- day_ends.
set(turn, Rival, night) :- day_ends, holds(turn, Player), rival(Player, Rival).
add(day, 1, night) :- day_ends.

terminal :- holds(day, 12).
goal(Player, Cash) :- holds(cash(Player), Cash).

worth(Player, assets, cash, Cash) :- holds(cash(Player), Cash).
worth_scale(200).
worth_horizon(1).
prefer(Player, work, 1) :- player(Player).
unwise(Player, (polish; feast)) :- player(Player).
