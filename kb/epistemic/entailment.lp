% Builds a model of the assumptions from kinds of world, with formulas.lp and kripke.lp
%   reads  kind(World), claim(World, Stage, Formula), and value/2 and cell/3 for each kind
%
% A question follows exactly if this has no answer set. Any answer set is a countermodel.

#defined claim/3.

{ world(World) } :- kind(World).

% Each world must bear out what its kind claims is known there, and no more.
modal(Stage, k(Player, Formula)) :- asked(Stage, k(Player, Formula)).
modal(Stage, c(Formula)) :- asked(Stage, c(Formula)).
:- claim(World, Stage, Formula), world(World), not true(Stage, World, Formula).
:- modal(Stage, Formula), true(Stage, World, Formula), not claim(World, Stage, Formula).

:- not fits(_).
:- question(_), not refutes(_).

% A countermodel is best small.
#minimize { 1, World : world(World), question(_) }.
#heuristic world(World) : kind(World), question(_). [1, false]

% Without a question, take every kind that can be had. That model has all the doubts that any
% model of the assumptions has, so a chain of K's follows exactly if it holds wherever they fit.
#heuristic world(World) : kind(World), not question(_). [1, true]
