% Retune a constant
%
% tries(Number, Value, Why, Rank): the values of one rank race against each other.

% A goal must still reach what the rules now ask of the same quantity.
tries(Number, Value, Why, 300) :- threshold(Number, Value, Why).

% Otherwise a number is in doubt if its task failed, never began, or came before one that failed;
doubt(Number, Why, 450) :- reads(Task, Number), at_fault(Failed, Why), within(Task, Failed).
doubt(Number, Why, 350) :- reads(Task, Number), idle(Task, Why).
doubt(Number, Why, 650) :- reads(Task, Number), earlier(Task), at_fault(_, Why).

% if it decides how much is done of an action that the changed rule answers to;
doubt(Number, Why, 750) :-
    reads(Task, Number), within(Doer, Task), feeds(Doer, _, Why), not fallback(Doer).

% or if the change shows in play, and bears on the goal that the number serves.
doubt(Number, Why, 800 + Distance) :-
    felt, reads(Task, Number), within(Task, Goal), affects(Goal, _, Distance, Why).

% Try some way down and up, and the values that play reaches.
nearby(Number, (Old / 2; Old * 3 / 4; Old * 5 / 4; Old * 3 / 2)) :- number(Number, Old).
nearby(Number, (Old - 1; Old + 1)) :- number(Number, Old), |Old| < 4.
nearby(Number, Value) :-
    number(Number, Old), seen(Number, Value), not seen(Number, Any) : seen(Number, Any), Any >= Old.
tries(Number, Value, Why, Rank) :-
    nearby(Number, Value),
    doubt(Number, Why, Rank),
    (Rank, Why) = #min { (Soon, Any) : doubt(Number, Any, Soon) }.

% A model that aims at the new threshold may also have to know that it has reached it.
sets(retune_constant(Number, Value), Number, Value, Rank) :- tries(Number, Value, _, Rank).
sets(retune_constant(Number, Value, learn), Number, Value, 300) :-
    threshold(Number, Value, _), stale(_, _), not informed.
edit(retune_constant(Number, Value, learn), 2, learn) :- threshold(Number, Value, _).

proposal(Name, Task, Rank) :-
    sets(Name, Number, Value, Rank), not number(Number, Value), reads(Task, Number).
edit(Name, 1, set(Number, Value)) :- sets(Name, Number, Value, _).
title(Name, ("Change", Number, "from", Old, "to", Value)) :-
    sets(Name, Number, Value, _), number(Number, Old).
because(Name, 1, Why) :-
    sets(Name, Number, Value, _), (_, Why) = #min { (Rank, Any) : tries(Number, Value, Any, Rank) }.
because(Name, 2, (Task, "depends on", Number, ".")) :- sets(Name, Number, _, _), reads(Task, Number).
