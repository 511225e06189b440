% Othello: place a disc so that it traps rival discs, which turn over. Most discs wins.

player(black; white).
rival(black, white).
rival(white, black).

default(size, 8).

cell(1..Size, 1..Size) :- param(size, Size).
direction(Across, Down) :- Across = -1..1, Down = -1..1, (Across, Down) != (0, 0).

% One cell lies next to another in some direction.
beside(disc(Column, Row), (Across, Down), disc(Column + Across, Row + Down)) :-
    cell(Column, Row),
    direction(Across, Down),
    cell(Column + Across, Row + Down).

% Each side starts with two discs in the centre, on a diagonal.
centre(Half, Half, white; Half + 1, Half + 1, white) :- param(size, Size), Half = Size / 2.
centre(Half, Half + 1, black; Half + 1, Half, black) :- param(size, Size), Half = Size / 2.
init(disc(Column, Row), Player) :- centre(Column, Row, Player).
init(disc(Column, Row), none) :- cell(Column, Row), not centre(Column, Row, _).
init(turn, black).

% A rival disc is backed if the next in that direction is the player's own, or is backed too.
backed(Player, Disc, Direction) :-
    rival(Player, Rival),
    holds(Disc, Rival),
    beside(Disc, Direction, Next),
    holds(Next, Player).
backed(Player, Disc, Direction) :-
    rival(Player, Rival),
    holds(Disc, Rival),
    beside(Disc, Direction, Next),
    backed(Player, Next, Direction).

% An empty cell is a trap if a backed run of discs starts beside it.
trap(Player, Column, Row) :-
    backed(Player, Next, Direction),
    beside(disc(Column, Row), Direction, Next),
    holds(disc(Column, Row), none).

% On your turn you place a disc on a trap.
option(Player, place(Column, Row)) :- holds(turn, Player), trap(Player, Column, Row).

% A player who has no trap must pass.
option(Player, pass) :- holds(turn, Player), not trap(Player, _, _).

% The new disc turns each backed run that starts beside it.
turned(Player, Next, Direction) :-
    does(Player, place(Column, Row)),
    beside(disc(Column, Row), Direction, Next),
    backed(Player, Next, Direction).
turned(Player, Next, Direction) :-
    turned(Player, Disc, Direction),
    beside(Disc, Direction, Next),
    backed(Player, Next, Direction).

set(disc(Column, Row), Player, placed) :- does(Player, place(Column, Row)).
set(Disc, Player, turned) :- turned(Player, Disc, _).

% The players take turns.
set(turn, Rival, moved) :- does(Player, _), rival(Player, Rival).

% The game ends when neither player has a trap.
terminal :- not trap(_, _, _).

% The player with more discs wins.
winner(Player) :-
    rival(Player, Rival),
    #sum { 1, Column, Row : holds(disc(Column, Row), Player);
           -1, Column, Row : holds(disc(Column, Row), Rival) } > 0.

goal(Player, 100) :- winner(Player).
goal(Player, 0) :- rival(Player, Rival), winner(Rival).
goal(Player, 50) :- player(Player), not winner(_).
