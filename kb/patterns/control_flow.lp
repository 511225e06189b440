% What the patterns ask about a model's control flow
%   reads    task/1, list/3, step/4, taken/1
%   derives  calls/3, within(Inner, Task), last/1, first/2, closing/2, fallback/1

% A task calls another at a step.
calls(Task, Step, Called) :- list(List, Task, _), step(Step, List, _, Called).

% A task is within itself, and within all that call it, however indirectly.
within(Task, Task) :- task(Task).
within(Inner, Task) :- calls(Task, _, Called), within(Inner, Called).

% The two ends of a list.
first(List, Step) :- step(Step, List, 1, _).
last(Step) :- step(Step, List, Position, _), not step(_, List, Position + 1, _).

% A list closes with the last step that play came to. Anything after it might never be reached.
closing(List, Step) :-
    step(Step, List, Position, _),
    Position = #max { Any : step(Taken, List, Any, _), taken(Taken) }.
closing(List, Step) :- step(Step, List, _, _), last(Step), not taken(Any) : step(Any, List, _, _).

% What several lists end with is what the agent does when it has nothing else to do.
fallback(Task) :- task(Task), #count { Step : step(Step, _, _, Task), last(Step) } > 1.
