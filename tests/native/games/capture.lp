% Capture Go: groups and liberties by recursion, in the position that a move would make.
#const size = 5.
player(black; white).
foe(black, white; white, black).
point(p(X, Y)) :- X = 1..size, Y = 1..size.
adjacent(p(X, Y), p(U, V)) :- point(p(X, Y)), point(p(U, V)), |X - U| + |Y - V| = 1.

init(at(Point), empty) :- point(Point).
init(to_play, black).
init(taken(Player), 0) :- player(Player).
init(clock, 0).

option(Player, play(Point)) :- holds(to_play, Player), holds(at(Point), empty).
stone(Point, Player) :- holds(at(Point), Player), player(Player), does(_, _).
stone(Point, Player) :- does(Player, play(Point)).
breathes(Point) :- stone(Point, _), adjacent(Point, Free), not stone(Free, _).
breathes(Point) :- stone(Point, Player), adjacent(Point, Mate), stone(Mate, Player), breathes(Mate).
dead(Point) :- does(Player, _), foe(Player, Foe), stone(Point, Foe), not breathes(Point).

set(at(Point), Player, played) :- does(Player, play(Point)).
set(at(Point), empty, captured) :- dead(Point).
add(taken(Player), 1, Point) :- does(Player, _), dead(Point).
set(to_play, Foe, turn) :- does(Player, _), foe(Player, Foe).
add(clock, 1, tick).

terminal :- holds(taken(_), Stones), Stones >= 3.
terminal :- holds(clock, Moves), Moves >= size * size - 1.
goal(Player, Ours - Theirs) :-
    foe(Player, Foe), holds(taken(Player), Ours), holds(taken(Foe), Theirs).
