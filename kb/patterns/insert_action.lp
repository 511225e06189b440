% Insert an action for a goal
%
% An action that serves a task's goal joins a list of steps beneath that task. What it needs goes
% in before it. Where it competes with a step for a resource, both orders are tried. The first
% place in the list is always tried, if only after all else.

% ---- Which list: host(Means, List, Why, Rank)

% A list can take an action that is on offer there, unless it has that action already. An action
% with better arguments is new enough.
has(List, Means) :- step(_, List, _, Task), same(Task, Means).
has(List, Means) :- step(_, List, _, Task), performs(Task, Means), not selective(Means, Task).
takes(List, Means) :- list(List, Task, _), available(Means, Task), not has(List, Means).

% First come the lists beneath the goal that the chain reaches soonest.
nearest(Means, Goal, Distance, Why) :-
    serves(Means, Goal, Distance, Why),
    (Distance, Why) = #min { (Far, Any) : serves(Means, Goal, Far, Any) },
    Distance = #min { Far : serves(Means, _, Far, _) }.
beneath(Means, List, Distance, Why) :-
    nearest(Means, Goal, Distance, Why), within(Task, Goal), list(List, Task, _).
host(Means, List, Why, 400 + Distance) :-
    beneath(Means, List, Distance, Why), takes(List, Means), not doubtful(Means).

% Then the others, since it may pay to start sooner or to go on longer.
host(Means, List, Why, 700 + Distance) :-
    nearest(Means, _, Distance, Why), takes(List, Means),
    not beneath(Means, List, _, _), not doubtful(Means).
host(Means, List, Why, 1000 + Distance) :-
    nearest(Means, _, Distance, Why), takes(List, Means), doubtful(Means).

% ---- Where in it: slot(Means, List, Choice, Step)

% Resources that the action, or anything it needs, shares with a step.
competes(Means, List, Position, Rival, Resource) :-
    host(Means, List, _, _), part(Means, List, Part, _), spends(Part, Resource),
    step(_, List, Position, Rival), spends(Rival, Resource).
rivalled(Means, List, Position) :- competes(Means, List, Position, _, _).
rivalled(Means, List, Position) :-
    host(Means, List, _, _), step(_, List, Position, Task), performs(Task, Means).

% It goes last, where it can still be reached; or ahead of its rivals; or else first of all.
slot(Means, List, 1, Step) :- host(Means, List, _, _), closing(List, Step).
slot(Means, List, 2, Step) :-
    beneath(Means, List, _, _), rivalled(Means, List, Position), Position = #min { Any : rivalled(Means, List, Any) },
    step(Step, List, Position, _), not closing(List, Step).
slot(Means, List, 2, Step) :-
    beneath(Means, List, _, _), host(Means, List, _, _),
    not rivalled(Means, List, _), first(List, Step), not closing(List, Step).

% Means with one kind of action are alternatives.
placed(insert_action(Kind, Means, List, Choice), Means, List, Step) :-
    slot(Means, List, Choice, Step), kind(Means, Kind).
inserts(Name, Means, Step) :- placed(Name, Means, _, Step).
proposal(Name, Task, Rank) :-
    placed(Name, Means, List, _), not at_the_top(Name, _, _, _),
    host(Means, List, _, Rank), list(List, Task, _).

% An earlier step may take the moves that it needs. So if it is still not in, it goes first.
at_the_top(insert_action(Kind, Means, List, 3), Means, List, Step) :-
    host(Means, List, _, _), kind(Means, Kind), first(List, Step), not slot(Means, List, _, Step).
placed(Name, Means, List, Step) :- at_the_top(Name, Means, List, Step).
proposal(Name, Task, Rank + 1000) :-
    at_the_top(Name, Means, List, _), host(Means, List, _, Rank), list(List, Task, _).

because(Name, 1, Why) :- placed(Name, Means, List, _), Why = #min { Any : host(Means, List, Any, _) }.
because(Name, 3, ("It may pay to do so in", Task, "too.")) :-
    placed(Name, Means, List, _), not beneath(Means, List, _, _), list(List, Task, _).
because(Name, 4, ("It competes with", Rival, "for", Resource, ", and comes", Order, "it.")) :-
    inserts(Name, Means, Step), step(Step, List, Here, _),
    competes(Means, List, There, Rival, Resource), sequence(Here, There, Order).
sequence(Here, There, "after") :- step(_, List, Here, _), step(_, List, There, _), Here > There.
sequence(Here, There, "before") :- step(_, List, Here, _), step(_, List, There, _), Here <= There.
because(Name, 4, "No step there competes with it for a resource.") :-
    inserts(Name, Means, Step), step(Step, List, _, _),
    host(Means, List, _, _), not competes(Means, List, _, _, _).

% ---- An action that lifts a refusal goes before the step that is refused

inserts(insert_action(Means, Task), Means, Step) :-
    unblocks(Means, Task, _), step(Step, List, _, Task), not has(List, Means).
proposal(insert_action(Means, Blocked), Task, 100) :-
    inserts(insert_action(Means, Blocked), _, Step), calls(Task, Step, _).
because(insert_action(Means, Task), 1, Why) :- unblocks(Means, Task, Why).
because(insert_action(Means, Task), 0, Why) :- unblocks(Means, Task, _), idle(Task, Why).

% ---- The recursion: part(Means, List, Part, Depth)

part(Means, List, Means, 0) :- host(Means, List, _, _).
part(Means, List, Means, 0) :- unblocks(Means, Task, _), step(_, List, _, Task).
part(Means, List, Need, Depth + 1) :-
    part(Means, List, Part, Depth), Depth < 3,
    needs(Part, Need, _), list(List, Task, _), unmet(Need, Task), not has(List, Need).

% The deepest need goes in first.
edit(Name, -Depth, insert(Part, before(Step))) :-
    inserts(Name, Means, Step), step(Step, List, _, _), part(Means, List, Part, Depth).
because(Name, 2, Why) :-
    edit(Name, _, insert(Part, _)), edit(Name, _, insert(Need, _)), needs(Part, Need, Why).
because(Name, 3, "The arguments that cost least are tried first.") :-
    inserts(Name, Means, _), cheapest(Means).
because(Name, 0, Why) :- inserts(Name, _, _), at_fault(_, Why).
title(Name, ("Add", Means, "to", Task, ", before", Next)) :-
    inserts(Name, Means, Step), calls(Task, Step, Next).
