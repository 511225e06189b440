% Remove a useless task
%
% A task is in doubt if what it works for has lost its worth, or has become dearer or forbidden.
% A change for the better can leave it with nothing to add, too.

suspect(Task, Why, 220) :- banned(Task, Why).
suspect(Task, Why, 550) :- feeds(Task, Sign, Why), Sign <= 0, not fallback(Task).
suspect(Task, Why, 950) :- feeds(Task, 1, Why), not fallback(Task).
useless(Task, Why, Rank) :-
    suspect(Task, Why, Rank), (Rank, Why) = #min { (Soon, Any) : suspect(Task, Any, Soon) }.

% Its caller goes with it, if the task is how the caller meets its goal, or is all that it does.
hollow(Step) :- calls(Caller, Step, Task), achieves(Task, Caller), not root(Caller).
hollow(Step) :- first(_, Step), last(Step).
doomed(Task, Step) :- useless(Task, _, _), step(Step, _, _, Task).
doomed(Task, Step) :- doomed(Task, Inner), hollow(Inner), calls(Caller, Inner, _), calls(_, Step, Caller).
goes(Task, Step) :- doomed(Task, Step), not hollow(Step).

% Remove it everywhere, or in just one place.
removes(remove_task(Task, all), Task, Step) :- goes(Task, Step).
removes(remove_task(Task, Step), Task, Step) :- goes(Task, Step), goes(Task, Other), Other != Step.

proposal(Name, Gone, Rank) :- removes(Name, Task, Step), useless(Task, _, Rank), step(Step, _, _, Gone).
edit(Name, 1, remove(Step)) :- removes(Name, _, Step).
because(Name, 1, Why) :- removes(Name, Task, _), useless(Task, Why, _).
because(Name, 2, ("The action of", Task, "is one that the changed rule answers to.")) :-
    removes(Name, Task, _).
title(Name, ("Remove", Gone, "from", Caller)) :-
    removes(Name, _, Step), calls(Caller, Step, Gone), #count { Any : removes(Name, _, Any) } = 1.
title(Name, ("Remove", Task, "wherever it is called")) :-
    removes(Name, Task, _), #count { Any : removes(Name, _, Any) } > 1.
