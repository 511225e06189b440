% Connect four: take turns to drop a disc into a column. Four in a line wins.

player(red; yellow).
rival(red, yellow).
rival(yellow, red).

default(columns, 7).
default(rows, 6).    % Row 1 is the bottom.
default(line, 4).    % The discs in a winning line.

column(1..Columns) :- param(columns, Columns).
row(1..Rows) :- param(rows, Rows).
cell(Column, Row) :- column(Column), row(Row).

% A line runs across, up or along a diagonal, and must fit on the board.
direction(1, 0; 0, 1; 1, 1; 1, -1).
on(line(Column, Row, Across, Up), disc(Column + Step * Across, Row + Step * Up)) :-
    cell(Column, Row),
    direction(Across, Up),
    param(line, Length),
    cell(Column + (Length - 1) * Across, Row + (Length - 1) * Up),
    Step = 0..Length - 1.

init(disc(Column, Row), none) :- cell(Column, Row).
init(turn, red).

% On your turn you drop a disc into a column.
option(Player, drop(Column)) :- holds(turn, Player), column(Column).

% A full column takes no more discs.
refused(Player, drop(Column), full) :- option(Player, drop(Column)), full(Column).
full(Column) :- column(Column), param(rows, Top), not holds(disc(Column, Top), none).

% A disc falls until it rests on another, or on the bottom.
lands(Column, Row) :- holds(disc(Column, Row), none), not holds(disc(Column, Row - 1), none).
set(disc(Column, Row), Player, dropped) :- does(Player, drop(Column)), lands(Column, Row).

% The players take turns.
set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).

% Whoever has every disc of a line wins.
winner(Player) :- player(Player), on(Line, _), holds(Disc, Player) : on(Line, Disc).

% The game ends with a win or a full board.
terminal :- winner(_).
terminal :- full(Column) : column(Column).

goal(Player, 100) :- winner(Player).
goal(Player, 0) :- rival(Player, Rival), winner(Rival), not winner(Player).
goal(Player, 50) :- player(Player), not winner(_).
