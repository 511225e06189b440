% The map: a hexagon of hexagonal cells.
%   derives  cell/1, step/2, distance/2, sector/3
%
% A cell's number is 100 * row + column, so 1111 is the middle of the standard map. Each row lies
% half a cell further east than the one above. An offset is one cell's number less another's.

#const radius = 10.

fault(map_too_large) :- radius > 24.  % Beyond a radius of 24, two offsets would share a number.

% A span is so many rows down and columns across, and covers this many steps.
span(Down, Across, (|Down| + |Across| + |Down + Across|) / 2) :-
    Down = -2 * radius..2 * radius,
    Across = -2 * radius..2 * radius.

cell(100 * (Down + radius + 1) + Across + radius + 1) :- span(Down, Across, Steps), Steps <= radius.
distance(100 * Down + Across, Steps) :- span(Down, Across, Steps), Steps <= 2 * radius.

compass(east, 0, 1).   compass(south_east, 1, 0).   compass(south_west, 1, -1).
compass(west, 0, -1).  compass(north_west, -1, 0).  compass(north_east, -1, 1).

step(Direction, 100 * Down + Across) :- compass(Direction, Down, Across).

% How far a span leans towards a direction: above 0 within 30 degrees of it, and 0 at just 30.
leaning(100 * Down + Across, Direction, Lean) :-
    span(Down, Across, Steps),
    0 < Steps <= 2 * radius,
    compass(Direction, South, East),
    Lean = 2 * (Down * (2 * South + East) + Across * (2 * East + South)) - 3 * Steps,
    Lean >= 0.

% A thing is sensed in its 60-degree sector with a strength of 1 / distance, in thousandths.
sector(Offset, Direction, 1000 / Steps) :-
    leaning(Offset, Direction, Lean), Lean > 0, distance(Offset, Steps).

% On the line between two sectors, it is shared by both.
sector(Offset, Direction, 500 / Steps) :- leaning(Offset, Direction, 0), distance(Offset, Steps).
