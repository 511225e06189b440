% Knowledge in a Kripke model, with formulas.lp
%   reads    cell(Player, World, Cell): a player cannot tell apart the worlds of one cell
%   derives  true/3 for k/2 and c/1, and what the model makes of the assumptions and the question

% A player knows what holds throughout their cell.
true(Stage, World, k(Player, Formula)) :-
    asked(Stage, k(Player, Formula)),
    present(Stage, World),
    cell(Player, World, Cell),
    not doubts(Stage, Player, Cell, Formula).

doubts(Stage, Player, Cell, Formula) :-
    asked(Stage, k(Player, Formula)),
    present(Stage, World),
    cell(Player, World, Cell),
    not true(Stage, World, Formula).

% Common knowledge holds in every world that a walk through the players' cells can reach.
true(Stage, World, c(Formula)) :-
    asked(Stage, c(Formula)),
    present(Stage, World),
    not leads_out(Stage, World, Formula).

leads_out(Stage, World, Formula) :-
    asked(Stage, c(Formula)),
    present(Stage, World),
    not true(Stage, World, Formula).
leads_out(Stage, World, Formula) :-
    cell_leads_out(Stage, Player, Cell, Formula),
    cell(Player, World, Cell),
    present(Stage, World).

cell_leads_out(Stage, Player, Cell, Formula) :-
    leads_out(Stage, World, Formula),
    cell(Player, World, Cell).

% A world could be the actual one if it breaks no assumption.
breaks(World, Stage, Formula) :-
    assumed(Stage, Formula),
    present(Stage, World),
    not true(Stage, World, Formula).
fits(World) :- world(World), not breaks(World, _, _).

remains(World) :- last(Stage), present(Stage, World).
refutes(World) :- fits(World), question(Formula), last(Stage), not true(Stage, World, Formula).

#show world/1. #show fits/1. #show remains/1. #show refutes/1.
