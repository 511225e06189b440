% Tic-tac-toe: take turns to mark a cell. Three in a line wins.

player(x; o).
rival(x, o).
rival(o, x).

default(size, 3).   % The board's side, and so the length of a line.

index(1..Size) :- param(size, Size).

% The lines are the rows, the columns and the two diagonals.
on(row(Row), cell(Row, Column)) :- index(Row), index(Column).
on(column(Column), cell(Row, Column)) :- index(Row), index(Column).
on(falling, cell(Row, Row)) :- index(Row).
on(rising, cell(Row, Size + 1 - Row)) :- index(Row), param(size, Size).

init(cell(Row, Column), blank) :- index(Row), index(Column).
init(turn, x).

% On your turn you mark a cell.
option(Player, mark(Row, Column)) :- holds(turn, Player), index(Row), index(Column).

% A cell can be marked only once.
refused(Player, mark(Row, Column), taken) :-
    option(Player, mark(Row, Column)),
    not holds(cell(Row, Column), blank).

% A mark stays on its cell, and the turn passes.
set(cell(Row, Column), Player, marked) :- does(Player, mark(Row, Column)).
set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).

% Whoever has every cell of a line wins.
winner(Player) :- player(Player), on(Line, _), holds(Cell, Player) : on(Line, Cell).

% The game ends with a win or a full board.
terminal :- winner(_).
terminal :- not holds(_, blank).

goal(Player, 100) :- winner(Player).
goal(Player, 0) :- rival(Player, Rival), winner(Rival), not winner(Player).
goal(Player, 50) :- player(Player), not winner(_).
