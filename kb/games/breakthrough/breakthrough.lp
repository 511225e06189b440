% Breakthrough: two rows of pawns each. The first to reach the far side wins.

player(black; white).
rival(black, white).
rival(white, black).

default(columns, 8).
default(rows, 8).

cell(1..Columns, 1..Rows) :- param(columns, Columns), param(rows, Rows).

% White moves up from the first two rows, and black down from the last two.
forward(white, 1).
forward(black, -1).
home(white, 1).
home(black, Rows) :- param(rows, Rows).
camp(Player, Row; Player, Row + Up) :- home(Player, Row), forward(Player, Up).

init(pawn(Column, Row), Player) :- cell(Column, Row), camp(Player, Row).
init(pawn(Column, Row), none) :- cell(Column, Row), not camp(_, Row).
init(turn, black).

% On your turn you move a pawn one row forward, straight or diagonally.
option(Player, move(Column, Row, Column + Aside, Row + Up)) :-
    holds(turn, Player),
    holds(pawn(Column, Row), Player),
    forward(Player, Up),
    Aside = -1..1,
    cell(Column + Aside, Row + Up).

% A pawn cannot move on to one of its own side.
refused(Player, move(Column, Row, ToColumn, ToRow), own_pawn) :-
    option(Player, move(Column, Row, ToColumn, ToRow)),
    holds(pawn(ToColumn, ToRow), Player).

% A pawn captures only diagonally.
refused(Player, move(Column, Row, Column, ToRow), blocked) :-
    option(Player, move(Column, Row, Column, ToRow)),
    rival(Player, Rival),
    holds(pawn(Column, ToRow), Rival).

% The pawn leaves its cell, and replaces whatever stood where it arrives.
set(pawn(Column, Row), none, left) :- does(_, move(Column, Row, _, _)).
set(pawn(Column, Row), Player, arrived) :- does(Player, move(_, _, Column, Row)).

% The players take turns.
set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).

% You win by reaching the rival's home row.
winner(Player) :- rival(Player, Rival), home(Rival, Row), holds(pawn(_, Row), Player).

% You also win by capturing every pawn.
winner(Player) :- rival(Player, Rival), not holds(pawn(_, _), Rival).

terminal :- winner(_).
goal(Player, 100) :- winner(Player).
goal(Player, 0) :- player(Player), not winner(Player).
