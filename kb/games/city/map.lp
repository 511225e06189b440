% The map
%   derives  tile/1, site/1, terrain(Tile, Kind), luxury/1, distance(Tile, Other, Steps)
%
%          1       2       3       4          5       6       7
%   1    silk    RIVER    ore    HILLS      wine    PLAINS   lake
%   2   PLAINS   forest  HILLS  mountains   HILLS   forest  PLAINS
%   3    lake    PLAINS   wine   HILLS       ore    RIVER    silk
%
% Cities may stand on the tiles in capitals.

tile(at(1..7, 1..3)).

terrain((at(1, 2); at(2, 3); at(6, 1); at(7, 2)), plains).
terrain((at(2, 1); at(6, 3)), river).
terrain((at(3, 2); at(4, 1); at(4, 3); at(5, 2)), hills).
terrain((at(2, 2); at(6, 2)), forest).
terrain((at(1, 3); at(7, 1)), lake).
terrain(at(4, 2), mountains).
terrain((at(3, 1); at(5, 3)), ore).
terrain((at(1, 1); at(7, 3)), silk).
terrain((at(3, 3); at(5, 1)), wine).

% Plains, rivers and hills can be settled.
site(Tile) :- terrain(Tile, (plains; river; hills)).

% Silk and wine are luxuries. In the game as published they are good for nothing.
luxury(Tile) :- terrain(Tile, (silk; wine)).

% Distance is counted along rows and columns.
distance(at(X1, Y1), at(X2, Y2), |X1 - X2| + |Y1 - Y2|) :- tile(at(X1, Y1)), tile(at(X2, Y2)).

% How reports draw it.
board_grid(at(X, Y), X, Y) :- tile(at(X, Y)).
board_label(Tile, Kind) :- terrain(Tile, Kind).
board_owner(City, Player) :- city(Player, City).
board_note(City, size(Size)) :- city(_, City), holds(size(City), Size).
