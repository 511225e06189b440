% Words pushed on a stack that is one nested term, with effects that read next/2 and start/2.
player(p(1..2)).
word(yes; no; maybe(1); -1; "so").
init(stack, nil). init(height, 0). init(who, p(1)). init(echo, 0). init(least, #sup).

option(P, push(W)) :- holds(who, P), word(W), not holds(stack, on(W, _)).
option(P, pop) :- holds(who, P), holds(stack, on(_, on(_, _))).
set(stack, on(W, S), pushed) :- does(_, push(W)), holds(stack, S).
set(stack, S, popped) :- does(_, pop), holds(stack, on(_, S)).
set(least, W, lower) :- does(_, push(W)), holds(least, Old), W < Old.
add(height, 1, pushed) :- does(_, push(_)).
add(echo, 1, home) :- does(_, pop), start(who, P), holds(who, P).
set(who, p(3 - N), turn) :- does(p(N), _).
grew :- next(height, H + 1), holds(height, H).
was(here) :- grew.
seen :- was(here).

terminal :- holds(height, 4).
goal(p(N), E * N) :- player(p(N)), holds(echo, E).
