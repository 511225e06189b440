% Guard a forbidden action
%
% A task gets a condition that keeps it from the cases that a new rule refuses, or punishes.

guards(Rule, Task, Guard, Why, 200) :- forbids(Rule, Task, Guard, Why), not informed.
guards(Rule, Task, Guard, Why, 500) :- harms(Rule, Task, Guard, Why).

proposal(guard_action(Rule), Task, Rank) :- guards(Rule, Task, _, _, Rank).
edit(guard_action(Rule), 1, require(Task, Guard)) :- guards(Rule, Task, Guard, _, _).
guarded(Rule, Count) :- guards(Rule, _, _, _, _), Count = #count { Task : guards(Rule, Task, _, _, _) }.
title(guard_action(Rule), ("Guard", Task, "with", Guard)) :-
    guards(Rule, Task, Guard, _, _), guarded(Rule, 1).
title(guard_action(Rule), ("Guard", Count, "tasks against one rule")) :- guarded(Rule, Count), Count > 1.
because(guard_action(Rule), 1, Why) :- guards(Rule, _, _, Why, _).
because(guard_action(Rule), 2, (Task, "would try what that forbids.")) :- forbids(Rule, Task, _, _).
because(guard_action(Rule), 2, (Task, "can bring that about.")) :- harms(Rule, Task, _, _).

% To ask about a ban in the new rule's own words, the model has to learn that rule.
edit(guard_action(Rule), 0, learn) :- forbids(Rule, _, Guard, _), foreign(Guard).
