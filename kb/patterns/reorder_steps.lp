% Move up a step that is never reached
%
% In a list of alternatives, a step that always has something to do hides all that follow it.

hides(Other, Step, Why) :-
    unreached(Task, Why), step(Step, List, Position, Task), list(List, _, (loop; choose)),
    step(Other, List, Earlier, _), taken(Other), Earlier < Position.

proposal(reorder_steps(Task, Step, Other), Caller, 150) :-
    hides(Other, Step, _), calls(Caller, Step, Task).
edit(reorder_steps(Task, Step, Other), 1, move(Step, before(Other))) :-
    hides(Other, Step, _), calls(_, Step, Task).
title(reorder_steps(Task, Step, Other), ("Try", Task, "before", First, "in", Caller)) :-
    hides(Other, Step, _), calls(Caller, Step, Task), calls(Caller, Other, First).
because(reorder_steps(Task, Step, Other), 1, Why) :-
    hides(Other, Step, _), calls(_, Step, Task), at_fault(_, Why).
because(reorder_steps(Task, Step, Other), 2, Why) :- hides(Other, Step, Why), calls(_, Step, Task).
