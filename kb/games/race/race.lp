% A race: two runners move at the same time, each on a track of their own.
% In place of running, one may put a hurdle in the other's way.

player(ann; bob).
rival(ann, bob).
rival(bob, ann).

default(length, 8).    % The last stage, which is the finish.
default(hurdles, 3).   % Each player's supply.
default(rounds, 20).   % When the race is called off.

stage(1..Length) :- param(length, Length).
lane(1..3).
following(Stage, Stage + 1) :- stage(Stage), stage(Stage + 1).
adjacent(Lane, Other) :- lane(Lane), lane(Other), |Lane - Other| = 1.

init(stage(Player), 1) :- player(Player).
init(lane(Player), 2) :- player(Player).
init(supply(Player), Hurdles) :- player(Player), param(hurdles, Hurdles).
init(hurdle(Player, Stage, Lane), false) :- player(Player), following(_, Stage), lane(Lane).
init(rounds_left, Rounds) :- param(rounds, Rounds).

ahead(Player, Next) :- holds(stage(Player), Stage), following(Stage, Next).

% You may run a stage on, step into the next lane, or put a hurdle just ahead of the rival.
option(Player, run) :- player(Player).
option(Player, swerve(Other)) :- holds(lane(Player), Lane), adjacent(Lane, Other).
option(Player, block(Lane)) :- holds(supply(Player), Left), Left > 0, lane(Lane).

% Nobody runs through a hurdle.
refused(Player, run, hurdle) :-
    ahead(Player, Next),
    holds(lane(Player), Lane),
    holds(hurdle(Player, Next, Lane), true).

% A hurdle must leave some other lane open.
refused(Player, block(Lane), last_lane) :-
    option(Player, block(Lane)),
    rival(Player, Rival),
    ahead(Rival, Next),
    holds(hurdle(Rival, Next, Other), true) : lane(Other), Other != Lane.

% Running and swerving move the runner.
set(stage(Player), Next, ran) :- does(Player, run), ahead(Player, Next).
set(lane(Player), Lane, swerved) :- does(Player, swerve(Lane)).

% A hurdle comes from the supply. It is too late for a rival who runs in the same round.
set(hurdle(Rival, Next, Lane), true, blocked) :-
    does(Player, block(Lane)),
    rival(Player, Rival),
    ahead(Rival, Next).
set(supply(Player), Left - 1, blocked) :-
    does(Player, block(_)),
    holds(supply(Player), Left),
    Left > 0.

set(rounds_left, Left - 1, round) :- holds(rounds_left, Left), Left > 0.

% The race ends when someone finishes, or the rounds run out.
terminal :- player(Player), not ahead(Player, _).
terminal :- holds(rounds_left, 0).

% Whoever is further on wins.
winner(Player) :-
    rival(Player, Rival),
    holds(stage(Player), Own),
    holds(stage(Rival), Other),
    Own > Other.

goal(Player, 100) :- winner(Player).
goal(Player, 0) :- rival(Player, Rival), winner(Rival).
goal(Player, 50) :- player(Player), not winner(_).
