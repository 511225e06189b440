% Three in a row with gravity: arithmetic in patterns, conditional literals, and a forced pass.
player(x; o).
default(length, 3).
column(1..4). row(1..3).
init(at(C, R), empty) :- column(C), row(R).
init(turn, x).

mark(C, R, Player) :- holds(at(C, R), Player), player(Player).
lands(C, R) :- holds(at(C, R), empty), not holds(at(C, R - 1), empty).
option(Player, drop(C)) :- holds(turn, Player), lands(C, _), not mark(C, 2, Player).
option(Player, pass) :- holds(turn, Player), not option(Player, drop(_)).
set(at(C, R), Player, drop) :- does(Player, drop(C)), lands(C, R).
set(turn, Other, turn) :- does(Player, _), player(Other), Other != Player.
init(passes, 0).
add(passes, 1, pass) :- does(_, pass).

direction(1, 0; 0, 1; 1, 1; 1, -1).
line(Player) :-
    mark(C, R, Player), direction(DC, DR), param(length, N),
    mark(C + K * DC, R + K * DR, Player) : K = 1..N - 1.
pair(C, R) :- mark(C + 1, R, Player), mark(C, R, Player).
odd(C) :- mark(2 * C + 1, _, _).
left(C) :- mark(4 - C, _, _).
low(C, R) :- mark(C, _, _), 0 < R < 3, R != C.
threat(Player) :- next(at(C, R), Player), not holds(at(C, R), Player), pair(C - 1, R).
choices(N) :- N = { legal(Player, Action) }.

terminal :- line(_).
terminal :- holds(passes, 2).
terminal :- not holds(at(_, _), empty).
goal(Player, 100) :- line(Player).
goal(Player, 0) :- player(Player), not line(Player).
prefer(Player, drop(C), C - 2) :- option(Player, drop(C)).
