% Where does a move lead, against an opponent whose knowledge is uncertain?
%
% Each hypothesis about that knowledge fixes the opponent's strategy. What is left of the game
% is then chance alone, as numbered points with no cycles:
%   suspected(Hypothesis, Odds)        it is right at these odds, given that no earlier one is
%   opens(Move, Hypothesis, Point)     under the hypothesis, the move leads to this point
%   branch(Point, Number, Next, Odds)  chance goes on this way, given that it took no earlier one
%
% As in odds.pl, no two proofs of an atom can hold together, and none uses a random fact twice.

Odds::fancied(hypothesis, Hypothesis) :- suspected(Hypothesis, Odds).
Odds::fancied(point(Point), Number) :- branch(Point, Number, _, Odds).

% Of a row of alternatives, the first that is fancied is the one that holds.
undrawn(_, 1).
undrawn(Row, Number) :-
    Number > 1,
    Earlier is Number - 1,
    undrawn(Row, Earlier),
    \+ fancied(Row, Earlier).

drawn(Row, Number) :- undrawn(Row, Number), fancied(Row, Number).

reaches(Move, Point) :- opens(Move, Hypothesis, Point), drawn(hypothesis, Hypothesis).
reaches(Move, Next) :-
    branch(Point, Number, Next, _),
    drawn(point(Point), Number),
    reaches(Move, Point).

% A game without chance has no branches, and ProbLog refuses a predicate that has no clause.
branch(_, _, _, _) :- fail.
