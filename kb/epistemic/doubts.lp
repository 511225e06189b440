% How far knowledge of each evaluation goes in a Kripke model, for levels.lp
%   reads    cell(Player, World, Cell), value(World, Atom), actual(World), horizon(Length)
%   derives  assured(Player, Owner, Length), and beyond_horizon if a longer look is needed
%
% Several worlds may be actual, when the stated formulas leave it open which is.

#defined value/2.

% In this cell, some chain of so many K's that ends in the owner's evaluation is false.
doubt(Owner, Player, Cell, 1) :- cell(Player, World, Cell), player(Owner), not value(World, e(Owner)).
doubt(Owner, Player, Cell, Length + 1) :-
    doubt_at(Owner, World, Length),
    cell(Player, World, Cell),
    horizon(Longest),
    Length < Longest.
doubt_at(Owner, World, Length) :- doubt(Owner, Player, Cell, Length), cell(Player, World, Cell).

% The shortest false chain sets the limit.
false_chain(Player, Owner, Length) :-
    actual(World),
    cell(Player, World, Cell),
    doubt(Owner, Player, Cell, Length).
assured(Player, Owner, Length - 1) :-
    false_chain(Player, Owner, Length),
    not false_chain(Player, Owner, Length - 1).

% No chain is false if no walk from an actual world comes to another evaluation.
walked(World) :- actual(World).
walked(World) :- entered(Player, Cell), cell(Player, World, Cell).
entered(Player, Cell) :- walked(World), cell(Player, World, Cell).
common(Owner) :- player(Owner), value(World, e(Owner)) : walked(World).

beyond_horizon :- player(Player), player(Owner), not common(Owner), not false_chain(Player, Owner, _).

#show beyond_horizon/0.
