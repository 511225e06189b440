% Catch: a ball drops over one of five cells, and the keeper has one step to get under it.
player(keeper).
default(balls, 12).
practice_parameter(balls, 12).

init(at, 3).  init(ball, 0).  init(thrown, 0).  init(missed, 0).

chance(drop(Cell), 1) :- holds(ball, 0), holds(at, At), Cell = 1..5, |Cell - At| <= 1.
set(ball, Cell, dropped) :- does(chance, drop(Cell)).

option(keeper, step(-1..1)) :- not holds(ball, 0).
refused(keeper, step(By), wall) :- option(keeper, step(By)), holds(at, At), not 1 <= At + By <= 5.

add(at, By, stepped) :- does(keeper, step(By)).
add(missed, 1, fell) :- does(keeper, step(By)), not gap(By).
add(thrown, 1, over) :- does(keeper, _).
set(ball, 0, over) :- does(keeper, _).

gap(Ball - At) :- holds(ball, Ball), holds(at, At), Ball > 0.
terminal :- holds(thrown, Count), param(balls, Count).
result_share(keeper, misses, Missed, Count) :- holds(missed, Missed), param(balls, Count).
goal(keeper, 100 - 100 * Missed / Count) :- terminal, result_share(keeper, _, Missed, Count).

feature(keeper, gap, Gap) :- gap(Gap).
feature(keeper, at, At) :- holds(at, At).

% The script is lazy: it catches a ball only if that takes no step to the left.
prefer(keeper, step(By), 1) :- gap(By), By >= 0.
prefer(keeper, step(0), 1) :- gap(-1).
conduct_applies(keeper, never_left) :- holds(at, At), At > 1.
conduct_broken(keeper, never_left) :- does(keeper, step(-1)).

board_hex(Cell, Cell, 0) :- Cell = 1..5.
board_piece(At, keeper) :- holds(at, At).
board_colour(Cell, gold) :- holds(ball, Cell), Cell > 0.
board_note(keeper, missed(Count)) :- holds(missed, Count).
