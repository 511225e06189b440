% Reversi: rays by recursion, many effects in one move, and a pass when nothing can be turned.
#const n = 6.
player(dark; light).
other(dark, light). other(light, dark).
cell(1..n, 1..n).
dir(DX, DY) :- DX = -1..1, DY = -1..1, (DX, DY) != (0, 0).

first(n / 2, n / 2, light; n / 2 + 1, n / 2 + 1, light).
first(n / 2, n / 2 + 1, dark; n / 2 + 1, n / 2, dark).
init(disc(X, Y), Player) :- first(X, Y, Player).
init(disc(X, Y), none) :- cell(X, Y), not first(X, Y, _).
init(turn, dark).
init(passes, 0).

% From an empty cell, K of the opponent's discs lie in a row.
run(X, Y, DX, DY, 1) :-
    holds(turn, Player), other(Player, Rival), holds(disc(X, Y), none),
    dir(DX, DY), holds(disc(X + DX, Y + DY), Rival).
run(X, Y, DX, DY, K + 1) :-
    run(X, Y, DX, DY, K), holds(turn, Player), other(Player, Rival),
    holds(disc(X + (K + 1) * DX, Y + (K + 1) * DY), Rival).
closed(X, Y, DX, DY, K) :-
    run(X, Y, DX, DY, K), holds(turn, Player),
    holds(disc(X + (K + 1) * DX, Y + (K + 1) * DY), Player).

option(Player, put(X, Y)) :- holds(turn, Player), closed(X, Y, _, _, _).
option(Player, pass) :- holds(turn, Player), not closed(_, _, _, _, _).
set(disc(X + I * DX, Y + I * DY), Player, turned) :-
    does(Player, put(X, Y)), closed(X, Y, DX, DY, K), I = 0..K.
set(turn, Rival, turn) :- does(Player, _), other(Player, Rival).
add(passes, 1, pass) :- does(_, pass).
set(passes, 0, put) :- does(_, put(_, _)).

terminal :- holds(passes, 2).
goal(Player, Discs) :- player(Player), Discs = #count { X, Y : holds(disc(X, Y), Player) }.
