% What is wrong with a model that someone has written down, with formulas.lp and kripke.lp
%   reads  actual(World)

% Knowledge is true, and so is an announcement.
untrue(Stage, Formula) :- actual(World), breaks(World, Stage, Formula).

% Nobody is in doubt about their own evaluation or strategy.
self_doubt(Atom, World, Other) :-
    private(Player, Atom),
    value(World, Atom),
    cell(Player, World, Cell),
    cell(Player, Other, Cell),
    not value(Other, Atom).

% A model that nowhere lists a strategy leaves no doubt about it.
true(Stage, World, s(Player)) :-
    asked(Stage, s(Player)),
    present(Stage, World),
    not value(_, s(Player)).

#show untrue/2. #show self_doubt/3.
