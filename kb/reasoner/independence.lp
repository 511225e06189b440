% Looks for two steps which show that a part of a game is not independent. If none exist, it is.
%   reads  value(Fluent, Wire), move(Player, Wire), legal(Move, Wire), next(Value, Wire),
%          stop(Wire), negated(Wire), both(Gate, Wire, Wire), bound(Gate, Bound),
%          weight(Gate, Wire, Weight), part(Part, Wire), phase(Phase, Value)
%
% A wire is a number, and its negative is its negation. The part `clock` is shared by the others.

#defined both/3. #defined bound/2. #defined weight/3. #defined phase/2.

side(one; other).

% The circuit runs once on each side.
true(Side, 1) :- side(Side).
true(Side, Gate) :- both(Gate, One, Other), true(Side, One), true(Side, Other).
true(Side, -Wire) :- negated(Wire), side(Side), not true(Side, Wire).
true(Side, Gate) :-
    side(Side),
    bound(Gate, Bound),
    #sum { Weight, Wire : weight(Gate, Wire, Weight), true(Side, Wire) } >= Bound.

% Each side is a state where play goes on, and a legal move of each player who has one.
{ true(Side, Wire) : value(Fluent, Wire) } = 1 :- side(Side), value(Fluent, _).
:- stop(Wire), true(_, Wire).

may(Side, Move) :- legal(Move, Wire), true(Side, Wire).
able(Side, Player) :- move(Player, Move), may(Side, Move).
{ true(Side, Move) : move(Player, Move) } = 1 :- able(Side, Player).
:- move(_, Move), true(Side, Move), not may(Side, Move).

after(Side, Value) :- next(Value, Wire), true(Side, Wire).

% The turn is in one of the phases that are listed. That must then hold after the step too.
listed(Side) :- side(Side), phase(Phase, _), true(Side, Value) : phase(Phase, Value).
:- side(Side), phase(_, _), not listed(Side).

stays_listed :- phase(Phase, _), after(one, Value) : phase(Phase, Value).
new_phase :- phase(_, _), not stays_listed.

% The sides agree on the clock, and on the fluents and moves of one part.
{ probed(Part) : part(Part, _) } = 1.
agreed(Wire) :- part(Part, Wire), probed(Part).
agreed(Wire) :- part(clock, Wire).
:- agreed(Wire), true(Side, Wire), side(Other), not true(Other, Wire).

% Yet the part's next state differs.
differs(Value) :- part(Part, Value), probed(Part), after(one, Value), not after(other, Value).
:- not differs(_), not new_phase.

% The fewer moves differ, the plainer it is which is the cause.
own_move(Side, Move) :- move(_, Move), true(Side, Move), side(Other), not true(Other, Move).
#minimize { 1, Side, Move : own_move(Side, Move); 1 : new_phase }.

changes(Side) :- differs(Value), side(Side), after(Side, Value), not true(Side, Value).
changes(Side) :- differs(Value), true(Side, Value), not after(Side, Value).

#show differs/1. #show own_move/2. #show changes/1.
#show reached(Value) : new_phase, after(one, Value).
