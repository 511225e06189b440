% The frame: what the vocabulary that all games share means.
%
% Given a game, its overlays, a state (holds/2) and the moves made (does/2),
% the whole has exactly one answer set. Predicates that start with an
% underscore are private to the frame.

#defined holds/2. #defined does/2.
#defined default/2. #defined override/2.
#defined open/2. #defined refused/3. #defined chance/2.
#defined set/3. #defined add/3.

% A parameter has its default value, unless an overlay overrides it.
param(Name, Value) :- default(Name, Value), not override(Name, _).
param(Name, Value) :- default(Name, _), override(Name, Value).

% A fluent starts at its initial value, unless an overlay overrides it.
start(Fluent, Value) :- init(Fluent, Value), not override(Fluent, _).
start(Fluent, Value) :- init(Fluent, _), override(Fluent, Value).

% An action that is open, such as any bid, becomes an option when it is tried.
option(Player, Action) :- does(Player, Action), open(Player, Action).

% Chance may pick any outcome that has some weight.
outcome(Outcome, Weight) :- chance(Outcome, Weight), Weight > 0, not terminal.

% An option is legal unless a rule objects, chance is to move or the game is over.
legal(Player, Action) :-
    option(Player, Action),
    not refused(Player, Action, _),
    not outcome(_, _),
    not terminal.

% A fluent that is set takes that value.
next(Fluent, Value) :- set(Fluent, Value, _).

% A fluent that is added to changes by the sum of the amounts.
next(Fluent, Value + Total) :-
    add(Fluent, _, _),
    holds(Fluent, Value),
    Total = #sum { Amount, Why : add(Fluent, Amount, Why) },
    not set(Fluent, _, _),
    not _not_a_number(Fluent).

% Any other fluent keeps its value.
next(Fluent, Value) :-
    holds(Fluent, Value),
    not set(Fluent, _, _),
    not add(Fluent, _, _).

_changed(Fluent, Value) :- next(Fluent, Value), not holds(Fluent, Value).

% The rest finds mistakes in a rule file, which its author must be told about.

_setup_fault(no_players) :- not player(_).
_setup_fault(reserved_player) :- player(chance).
_setup_fault(undeclared_override(Name)) :-
    override(Name, _), not default(Name, _), not init(Name, _).
_setup_fault(two_values(Name)) :- param(Name, One), param(Name, Other), One < Other.
_setup_fault(two_starts(Fluent)) :- start(Fluent, One), start(Fluent, Other), One < Other.

_state_fault(two_weights(Outcome)) :- chance(Outcome, One), chance(Outcome, Other), One < Other.
_state_fault(bad_weight(Outcome)) :- chance(Outcome, Weight), Weight > 2147483647.
_state_fault(two_goals(Player)) :- terminal, goal(Player, One), goal(Player, Other), One < Other.
_state_fault(bad_goal(Player)) :- terminal, goal(Player, Value), Value > 2147483647.
_state_fault(bad_goal(Player)) :- terminal, goal(Player, Value), Value <= #inf.
_state_fault(no_goal(Player)) :- terminal, player(Player), not goal(Player, _).
_state_fault(not_a_player(Player)) :- legal(Player, _), not player(Player).
_state_fault(no_move) :- not terminal, not legal(_, _), not outcome(_, _).

_step_fault(set_twice(Fluent)) :- set(Fluent, One, _), set(Fluent, Other, _), One < Other.
_step_fault(set_and_added(Fluent)) :- set(Fluent, _, _), add(Fluent, _, _).
_step_fault(undeclared(Fluent)) :- set(Fluent, _, _), not holds(Fluent, _).
_step_fault(undeclared(Fluent)) :- add(Fluent, _, _), not holds(Fluent, _).
_step_fault(not_a_number(Fluent)) :- _not_a_number(Fluent).
_step_fault(overflow(Fluent)) :-
    _changed(Fluent, New), holds(Fluent, Old), New < Old, not set(Fluent, _, _),
    add(Fluent, _, _), #sum { Amount, Why : add(Fluent, Amount, Why) } > 0.
_step_fault(overflow(Fluent)) :-
    _changed(Fluent, New), holds(Fluent, Old), New > Old, not set(Fluent, _, _),
    add(Fluent, _, _), #sum { Amount, Why : add(Fluent, Amount, Why) } < 0.

% Every other term sorts after the largest number, except #inf: the #max of nothing.
_not_a_number(Fluent) :- add(Fluent, _, _), holds(Fluent, Value), Value > 2147483647.
_not_a_number(Fluent) :- add(Fluent, Amount, _), Amount > 2147483647.
_not_a_number(Fluent) :- add(Fluent, _, _), holds(Fluent, Value), Value <= #inf.
_not_a_number(Fluent) :- add(Fluent, Amount, _), Amount <= #inf.
