% What compiled code is asked. Each predicate becomes a table that runtime/entries.py reads.
%
% __slot/2 numbers the fluents and __mover/2 the movers. A fluent or a player
% that has no number gets #inf, which the reader takes for a fault.

__legal(Mover, Action, 1) :- legal(Player, Action), Mover = #max { M : __mover(Player, M) }.

__outcome(Mover, Outcome, Weight) :- outcome(Outcome, Weight), __mover(chance, Mover).

% Under the `prefer` policy, an action's legality is tested only once it is preferred.
__preferred(Mover, Action, Weight) :-
    not terminal,
    not outcome(_, _),
    prefer(Player, Action, Weight),
    0 < Weight <= 2147483647,
    legal(Player, Action),
    Mover = #max { M : __mover(Player, M) }.

% Only a player who prefers nothing needs all their legal actions listed. The others have drawn.
__indifferent(Mover, Action, 1) :-
    legal(Player, Action),
    not __drawn(Player, _),
    Mover = #max { M : __mover(Player, M) }.

__set(Slot, Value) :- set(Fluent, Value, _), Slot = #max { S : __slot(Fluent, S) }.

__add(Slot, Amount, Why) :- add(Fluent, Amount, Why), Slot = #max { S : __slot(Fluent, S) }.

__goal(Mover, Value) :- goal(Player, Value), __mover(Player, Mover).

__terminal :- terminal.

% The compiler adds the frame's checks of a state, and the audits of arithmetic.
__state_fault :- fault(_).
__step_fault :- fault(_).
