% Where does a move lead, against an opponent whose knowledge is uncertain?
%
% Each hypothesis about that knowledge fixes the opponent's strategy. What is left of the game
% is then chance alone, as numbered points with no cycles:
%   suspected(Hypothesis, Odds)        it is right at these odds, given that no earlier one is
%   opens(Move, Hypothesis, Point)     under the hypothesis, the move leads to this point
%   branch(Point, Number, Next, Odds)  a way that chance goes on, as in branches.pl

:- consult('branches.pl').

% After a move, the hypotheses are the first branches.
branch(after(Move), Hypothesis, Point, Odds) :-
    opens(Move, Hypothesis, Point),
    suspected(Hypothesis, Odds).

reaches(Move, Point) :- leads(after(Move), Point).
reaches(Move, Next) :- leads(Point, Next), reaches(Move, Point).
