% Doubles
%   derives  rolled_doubles, speeding/1, goes_again

% This many doubles in a row mean jail.
default(doubles_to_jail, 3).  range(doubles_to_jail, 1, 10).

% The face that every die so far has shown, or none.
init(common_face, none).
matches(Pips) :- does(chance, die(1, Pips)).
matches(Pips) :- does(chance, die(_, Pips)), holds(common_face, Pips).
set(common_face, Pips, die) :- matches(Pips).
set(common_face, none, die) :- does(chance, die(_, _)), not matches(_).

% All the dice of the mover's roll show the same face.
rolled_doubles :- rolled(_), matches(_).

% Doubles in a row are counted. A roll from jail does not count, and jail ends the run.
init(doubles_run, 0).
extends_run :- rolled_doubles, mover(Player), not in_jail(Player), not jailed(Player).
add(doubles_run, 1, doubles) :- extends_run.
set(doubles_run, 0, run_over) :- rolled(_), not extends_run.
set(doubles_run, 0, run_over) :- jailed(_).
set(doubles_run, 0, run_over) :- goes_bankrupt(_).

% Doubles earn another turn.
goes_again :- holds(doubles_run, Run), Run > 0.

% Too many in a row send the player to jail, without making the move.
speeding(Player) :-
    rolled_doubles,
    mover(Player),
    not in_jail(Player),
    holds(doubles_run, Run),
    param(doubles_to_jail, Run + 1).
stays_put(Player) :- speeding(Player).
jailed(Player) :- speeding(Player).
