% Learn the new rule
%
% A task's conditions may be right as they stand, and only be answered by the old rules.

proposal(learn_rule, Task, 250) :- stale(Task, _), not informed.
edit(learn_rule, 1, learn).
title(learn_rule, "Answer the model's conditions by the new rules").
because(learn_rule, 1, Why) :- stale(_, Why), Why = #min { Any : stale(_, Any) }.
