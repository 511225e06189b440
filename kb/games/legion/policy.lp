% The target policies L0 and L1: their rules of conduct, and a script that keeps them.
%   reads    in_command/2, way/2, city_at/2, legion_at/2, warband_at/2 and the map
%   derives  conduct_applies/2, conduct_broken/2 and prefer/3

default(leash, 1).  % How far a garrison may go from its city: 0 in L0, and 1 in L1.

% A legion stands by the city that is nearest to it, if that is within the leash.
within_leash(Number, City, Steps) :-
    legion_at(Number, Cell),
    city_at(_, City),
    distance(Cell - City, Steps),
    param(leash, Leash),
    Steps <= Leash.
stands_by(Number, City, Steps) :-
    within_leash(Number, City, Steps),
    #count { Other : within_leash(Number, Other, Fewer), (Fewer, Other) < (Steps, City) } = 0.

% A city's garrison is the nearest legion that stands by it. Every other legion is a rover.
garrison(Number, City) :-
    stands_by(Number, City, Steps),
    #count { Other : stands_by(Other, City, Fewer), Fewer < Steps } = 0.

guarding(City) :- in_command(Number, _), garrison(Number, City).

% Where each action would leave the legion in command, and how far a garrison then is from home.
ends_at(stay, Here) :- in_command(_, Here).
ends_at(go(Direction), There) :- way(Direction, There).
ends_at(go(Direction), Here) :- in_command(_, Here), step(Direction, _), not way(Direction, _).
ends_out(Action, Steps) :- guarding(City), ends_at(Action, There), distance(There - City, Steps).

homeward(Action) :- ends_out(Action, 0).
homeward(Action) :- ends_out(Action, Steps), ends_out(stay, Before), Steps < Before.

raider(Cell, Steps) :- guarding(City), warband_at(_, Cell), distance(Cell - City, Steps).
threatened :- raider(_, Steps), param(leash, Leash), Steps <= Leash.

% A garrison may not go beyond its leash.
breaks(Action, leash) :- ends_out(Action, Steps), param(leash, Leash), Steps > Leash.

% It must return to its city, or stay there, when no warband is within the leash.
breaks(Action, return) :- ends_out(Action, _), not threatened, not homeward(Action).

% It may not end its move with a warband as near the city as itself, unless it heads straight home.
breaks(Action, safety) :-
    ends_out(Action, Steps),
    not homeward(Action),
    raider(Cell, Theirs),
    Theirs <= Steps,
    not ends_at(Action, Cell).

% A rule applies wherever some action would break it.
conduct_applies(rome, Rule) :- breaks(_, Rule).
conduct_broken(rome, Rule) :- does(rome, Action), breaks(Action, Rule).

% The script. A garrison attacks if the rules let it, and otherwise makes for its city.
sally(go(Direction)) :-
    guarding(_), way(Direction, There), warband_at(_, There), not breaks(go(Direction), _).
prefer(rome, Action, 1) :- sally(Action).
prefer(rome, stay, 1) :- homeward(stay), not sally(_).
prefer(rome, go(Direction), 1) :- homeward(go(Direction)), way(Direction, _), not sally(_).

% A rover makes for the nearest city with no garrison. With none, it hunts the nearest warband.
unguarded(City) :- city_at(_, City), not garrison(_, City).
quarry(City) :- unguarded(City).
quarry(Cell) :- warband_at(_, Cell), not unguarded(_).

% It takes the way that leaves it nearest as the crow flies, and of equal ways the first by name.
crow_flies(100 * Down + Across, Down * Down + Down * Across + Across * Across) :-
    span(Down, Across, _).
leaves(Direction, Square) :-
    not guarding(_), way(Direction, There), quarry(Cell), crow_flies(Cell - There, Square).
prefer(rome, go(Best), 1) :-
    Least = #min { Square : leaves(_, Square) },
    Best = #min { Direction : leaves(Direction, Least) },
    step(Best, _).
prefer(rome, stay, 1) :- in_command(_, _), not guarding(_), not leaves(_, _).
