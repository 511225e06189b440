% Nim with no parameters. Fluents and actions are declared through variables.
#defined handicap/1.
player(first). player(second).
heap(a, 2; b, 3; c, 1).
initial(size(H), N) :- heap(H, N).
initial(mover, first).
initial(skipped, false).
init(F, V) :- initial(F, V).

action(take(H, K)) :- heap(H, N), K = 1..N.
option(P, A) :- holds(mover, P), action(A).
option(second, skip) :- holds(mover, second), holds(skipped, false).
option(third, skip) :- player(third).
player(third) :- handicap(3).
refused(P, take(H, K), too_many) :- option(P, take(H, K)), holds(size(H), N), not 0 < K <= N.

add(size(H), -K, taken) :- does(_, take(H, K)).
set(skipped, true, once) :- does(second, skip), #true.
set(mover, Q, turn) :- does(P, _), player(Q), not Q = P, not not player(P).
moved :- does(_, _).
mover(P) :- holds(mover, P).
moves(N) :- N = { legal(P, A) : mover(P) }.

can_move :- option(P, take(H, K)), not refused(P, take(H, K), _).
terminal :- not can_move.
goal(P, 0) :- mover(P).
goal(P, 1) :- player(P), not mover(P).
