% Hex on a small board: connectivity by recursion, cells as tuples, and a swap rule.
#const side = 4.
player(red; blue).
rival(red, blue). rival(blue, red).
cell((1..side, 1..side)).
step((0, 1; 1, 0; 1, -1; 0, -1; -1, 0; -1, 1)).
beside((X, Y), (X + DX, Y + DY)) :- cell((X, Y)), step((DX, DY)), cell((X + DX, Y + DY)).

init(stone(Cell), 0) :- cell(Cell).
init(turn, red).

stones(Count) :- Count = #count { Cell : holds(stone(Cell), Player), player(Player) }.
option(Player, put(Cell)) :- holds(turn, Player), holds(stone(Cell), 0).
option(blue, swap) :- stones(1), holds(turn, blue).
set(stone(Cell), Player, put) :- does(Player, put(Cell)).
set(stone(Cell), blue, swap) :- does(_, swap), holds(stone(Cell), red).
set(turn, Rival, turn) :- does(Player, _), rival(Player, Rival).

joined(Player, Cell, Cell) :- holds(stone(Cell), Player), player(Player).
joined(Player, From, To) :- joined(Player, From, Via), beside(Via, To), holds(stone(To), Player).
winner(red) :- joined(red, (1, _), (side, _)).
winner(blue) :- joined(blue, (_, 1), (_, side)).
terminal :- winner(_).
goal(Player, 100) :- winner(Player).
goal(Player, 0) :- player(Player), not winner(Player).
