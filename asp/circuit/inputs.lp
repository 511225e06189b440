% Makes clingo ground one step for every state and move that play might reach.
%   reads  _start(Fluent, Value), the starting state

#external holds(Fluent, Value) : _start(Fluent, Value).
#external holds(Fluent, Value) : set(Fluent, Value, _), _start(Fluent, _).
#external does(Player, Action) : option(Player, Action), player(Player).
