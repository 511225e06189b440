% One way out of each state, taken at random
%   reads    branch(State, Number, Next, Odds): play takes this branch at these odds, given that
%            it took none with a lower number. The branches make no cycle.
%   derives  leads(State, Next)
%
% Here and in each program that consults this one, no two proofs of an atom can hold together, and
% no proof uses a random fact twice. The ground program is therefore a d-DNNF as it stands, and is
% evaluated without knowledge compilation. Any change must keep that so.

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
