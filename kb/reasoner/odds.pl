% The odds of one turn, in any game
%
% The engine lists the ways that the turn can go, as numbered states. It starts in state 0.
%   branch(State, Number, Next, Odds)  as in branches.pl
%   shows(State, Value)                the move into this state gave the watched fluent this value

:- consult('branches.pl').

% The turn comes to a state.
reaches(0).
reaches(Next) :- leads(State, Next), reaches(State).

% It comes to a state, and the watched fluent has had a value on the way.
reaches_past(State, Value) :- shows(State, Value), reaches(State).
reaches_past(Next, Value) :- \+ shows(Next, Value), leads(State, Next), reaches_past(State, Value).
