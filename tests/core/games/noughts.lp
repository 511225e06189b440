% Noughts and crosses, with constants, tuples, counting braces and views that nothing reads.
#const n = 3.
#const empty = blank.
#show line/1. #show holds(F, V) : holds(F, V). #show.
#program base.

player(x; o).
other(P, Q) :- player(P), player(Q), P != Q.
square((R, C)) :- R = 1..n, C = 1..n.

init(cell(S), empty) :- square(S).
init(control, x).

on(row(R), (R, C)) :- square((R, C)).
on(col(C), (R, C)) :- square((R, C)).
on(diag(1), (I, I)) :- 0 < I < 4.
on(diag(-1), (I, n + 1 - I)) :- I = 1..n.

option(P, mark(S)) :- holds(control, P), holds(cell(S), empty).
set(cell(S), P, "a mark") :- does(P, mark(S)).
set(control, Q, ()) :- does(P, _), other(P, Q).

line(P) :- player(P), on(L, _), holds(cell(S), P) : on(L, S).
x_wins :- line(x).
o_wins :- line(o).
open :- { holds(cell(_), empty) } >= 1.
terminal :- x_wins.
terminal :- line(o).
terminal :- not open.
goal(P, 100) :- line(P).
goal(P, 0) :- other(P, Q), line(Q).
goal(P, 50) :- player(P), not line(_).

players(N) :- N = #count { P : player(P) }.
options(N) :- N = { option(_, _) }.
centre_taken :- not holds(cell((2, 2)), empty).
fourth_row_used :- holds(cell((4, 1)), x).
