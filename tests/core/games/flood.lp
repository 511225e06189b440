% One player opens doors until the last room can be reached. Chance shuts one now and then.
player(solo).
room(1..5).
door(R, R + 1) :- room(R), room(R + 1).
door(1, 3; 2, 5).
default(limit, 6). default(odds(shut), 1). default(odds(nothing), 2).

init(passable(A, B), 0) :- door(A, B).
init(clock, 0). init(stage, act).

reached(1).
reached(B) :- reached(A), holds(passable(A, B), 1).

option(solo, unlock(A, B)) :- holds(stage, act), reached(A), holds(passable(A, B), 0).
chance(shut(A, B), W) :- holds(stage, draught), holds(passable(A, B), 1), param(odds(shut), W).
chance(nothing, W) :- holds(stage, draught), param(odds(nothing), W).
chance(never, 0).

set(passable(A, B), 1, key) :- does(solo, unlock(A, B)).
set(passable(A, B), 0, wind) :- does(chance, shut(A, B)).
set(stage, draught, next) :- does(solo, _).
set(stage, act, next) :- does(chance, _).
add(clock, 1, (tick; tock)) :- does(solo, _), { reached(2..4) } = 2.
add(clock, 1, plain) :- does(solo, _), { reached(2..4) } != 2.

terminal :- reached(5).
terminal :- holds(clock, T), param(limit, L), T >= L.
pace(Share) :- holds(clock, T), Share = 60 / (T - 1), T - 1 != 0.
speed(S) :- S = #sum { Z : holds(clock, T), Z = 12 / T, T != 0 }.
goal(solo, S + Far - Near) :-
    speed(S), Far = #max { R : reached(R) }, Near = #min { R : room(R), not reached(R); 9 }.
