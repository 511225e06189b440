% The odds of one turn, in any game
%
% The engine lists the ways that the turn can go, as numbered states with no cycles:
%   branch(State, Number, Next, Odds)  the turn takes this branch at these odds,
%                                      given that it took none with a lower number
%   shows(State, Value)                the move into this state gave the watched fluent this value
%
% The turn starts in state 0. No two proofs of an atom can hold together, and no proof uses a
% random fact twice. The ground program is therefore a d-DNNF as it stands, and is evaluated
% without knowledge compilation. Any change must keep that so.

Odds::fancies(State, Number) :- branch(State, Number, _, Odds).

% A branch is open while every earlier one has been passed over.
still_open(_, 1).
still_open(State, Number) :-
    Number > 1,
    Earlier is Number - 1,
    still_open(State, Earlier),
    \+ fancies(State, Earlier).

% So exactly one branch leads out of each state.
leads(State, Next) :-
    branch(State, Number, Next, _),
    still_open(State, Number),
    fancies(State, Number).

% The turn comes to a state.
reaches(0).
reaches(Next) :- leads(State, Next), reaches(State).

% It comes to a state, and the watched fluent has had a value on the way.
reaches_past(State, Value) :- shows(State, Value), reaches(State).
reaches_past(Next, Value) :- \+ shows(Next, Value), leads(State, Next), reaches_past(State, Value).
