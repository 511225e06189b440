% The map, as reports and replays draw it.
%   reads    cell/1, city_at/2, legion_at/2, warband_at/2
%   derives  board_hex/3, board_colour/2, board_piece/2 and board_note/2

board_hex(Cell, Cell \ 100, Cell / 100) :- cell(Cell).
board_colour(Cell, gold) :- city_at(_, Cell), cell(Cell).
board_piece(Cell, rome) :- legion_at(_, Cell), cell(Cell).
board_piece(Cell, warband) :- warband_at(_, Cell).

board_note(rome, turn(Turn)) :- holds(turn, Turn), not terminal.
board_note(rome, pillage(Pillage)) :- holds(pillage, Pillage).
