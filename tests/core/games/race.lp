% A race on a ring, with pools in every position and a rule that a parameter switches off.
#const lap = 2 * half + 1. #const half = 3.
player(red; blue).
next_player(red, blue; blue, red).
default((stride; bonus), 2). default(tolls, 0). default(colour(0..lap), grey).
init((spot(red; blue); coins(red; blue)), 0).
init(turn, red).

option(P, (step(1..S); rest)) :- holds(turn, P), param(stride, S).
refused(P, rest, hurry) :- option(P, rest), holds(coins(P), (2; 3; 4)).
lands(P, (At + K) \ lap) :- does(P, step(K)), holds(spot(P), At).
set(spot(P), To, moved) :- lands(P, To).
add(coins(P), B, even) :- lands(P, 2 * _Half), param(bonus, B).
add(coins(P), 1, rested) :- does(P, rest).
add(coins(P), 10 / T, toll) :- lands(P, 3), param(tolls, T), T > 0.
add(coins(P), 1, grey) :- lands(P, To), param(colour(To), grey), To = (1; 5).
set(turn, Q, passed) :- holds(turn, P), next_player(P, Q), does(P, _).
ahead(P) :- holds(coins(P), C), C >= D : holds(coins(Q), D), Q != P.
low(P) :- player(P), holds(spot(P), X) : X = (0; 1).

terminal :- 7 <= #sum+ { C, P : holds(coins(P), C) }.
terminal :- #false.
goal(P, 1) :- ahead(P).
goal(P, -1) :- player(P), not ahead(P), not low(P).
goal(P, -2) :- low(P), not ahead(P).
