% Double tic-tac-toe: two boards that share only the turn. Each is worth half the payoff.

player(x; o).
rival(x, o).
rival(o, x).

board(left; right).
index(1..3).

% The lines are the rows, the columns and the two diagonals.
on(row(Row), Row, Column) :- index(Row), index(Column).
on(column(Column), Row, Column) :- index(Row), index(Column).
on(falling, Row, Row) :- index(Row).
on(rising, Row, 4 - Row) :- index(Row).

init(cell(Board, Row, Column), blank) :- board(Board), index(Row), index(Column).
init(turn, x).

% On your turn you mark one cell, on the board of your choice.
option(Player, mark(Board, Row, Column)) :-
    holds(turn, Player), board(Board), index(Row), index(Column).

% A cell can be marked only once.
refused(Player, mark(Board, Row, Column), taken) :-
    option(Player, mark(Board, Row, Column)),
    not holds(cell(Board, Row, Column), blank).

% Nobody plays on a board that is decided.
refused(Player, mark(Board, Row, Column), decided) :-
    option(Player, mark(Board, Row, Column)),
    decided(Board).

% A mark stays on its cell, and the turn passes.
set(cell(Board, Row, Column), Player, marked) :- does(Player, mark(Board, Row, Column)).
set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).

% Whoever has every cell of a line wins that board.
wins(Player, Board) :-
    player(Player),
    board(Board),
    on(Line, _, _),
    holds(cell(Board, Row, Column), Player) : on(Line, Row, Column).

% A board is decided once it is won or full, and the game once both are.
decided(Board) :- wins(_, Board).
decided(Board) :- board(Board), not holds(cell(Board, _, _), blank).
terminal :- decided(Board) : board(Board).

% A board pays its winner 50, or else 25 to each player.
share(Player, Board, 50) :- wins(Player, Board).
share(Player, Board, 0) :- rival(Player, Rival), wins(Rival, Board), not wins(Player, Board).
share(Player, Board, 25) :- player(Player), board(Board), not wins(_, Board).
goal(Player, Left + Right) :- share(Player, left, Left), share(Player, right, Right).
