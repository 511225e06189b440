% Legion-II: five legions keep barbarian warbands from pillaging three cities and the land around.
%   reads    the map, and marches_to/1
%   derives  the turn, the legions' moves, pillage and the payoff

player(rome).

default(turns, 200).
default(cities, 3).
default(legions, 5).
default(horde, 0).  % How many more warbands arrive with the first.
default(city_loot, 100).  range(city_loot, 1, 200).  % What a warband pillages in a city each turn.
default(land_loot, 1).  range(land_loot, 0, 20).     % What it pillages anywhere else.

% How many warbands have arrived by each turn.
arrivals(Turn, Turn + Horde) :- param(turns, Last), param(horde, Horde), Turn = 1..Last.

% Each city, legion and warband has a cell, or 0 while it is not on the map.
init(city(1..Count), 0) :- param(cities, Count).
init(legion(1..Count), 0) :- param(legions, Count).
init(warband(1..Count), 0) :- param(turns, Last), arrivals(Last, Count).
init(warbands, 0).
init(turn, 1).
init(pillage, 0).
init(phase, founding).
init(unit, 1).

city_at(Number, Cell) :- holds(city(Number), Cell).
legion_at(Number, Cell) :- holds(legion(Number), Cell).
warband_at(Number, Cell) :- holds(warband(Number), Cell), Cell != 0.

occupied(Cell) :- legion_at(_, Cell).
occupied(Cell) :- warband_at(_, Cell).

% The cities are founded and the legions mustered. Then in each turn a warband arrives, the legions
% move, the warbands march, and they pillage.
follows(founding, mustering).  follows(mustering, arrival).
follows(arrival, orders).  follows(orders, marches).  follows(marches, looting).
follows(looting, arrival).

% In a phase, its units act one at a time.
more_to_act :- holds(phase, founding), holds(unit, Unit), param(cities, Count), Unit < Count.
more_to_act :-
    holds(phase, (mustering; orders)), holds(unit, Unit), param(legions, Count), Unit < Count.
more_to_act :-
    holds(phase, arrival), holds(turn, 1), holds(unit, Unit), arrivals(1, Count), Unit < Count.
more_to_act :- holds(phase, marches), holds(unit, Unit), holds(warbands, Count), Unit < Count.

acted :- does(_, _), not thrown_again.
add(unit, 1, next_unit) :- acted, more_to_act.
set(unit, 1, next_phase) :- acted, not more_to_act.
set(phase, Next, next_phase) :- acted, not more_to_act, holds(phase, Phase), follows(Phase, Next).

% Chance picks the cell of each city, of each legion, and of each new warband.
placing :- holds(phase, (founding; mustering; arrival)).
chance(place(Cell), 1) :- placing, cell(Cell).

% It picks again if a city would stand on a city, or a unit on a unit.
thrown_again :- does(chance, place(Cell)), holds(phase, founding), city_at(_, Cell).
thrown_again :- does(chance, place(Cell)), not holds(phase, founding), occupied(Cell).
placed(Phase, Cell) :- does(chance, place(Cell)), holds(phase, Phase), not thrown_again.

set(city(Number), Cell, founded) :- placed(founding, Cell), holds(unit, Number).
set(legion(Number), Cell, mustered) :- placed(mustering, Cell), holds(unit, Number).
set(warband(Count + 1), Cell, arrived) :- placed(arrival, Cell), holds(warbands, Count).
add(warbands, 1, arrived) :- placed(arrival, _).

% The map must have a cell for every legion and every warband.
fault(map_too_small) :-
    param(turns, Last),
    arrivals(Last, Warbands),
    param(legions, Legions),
    Warbands + Legions > #count { Cell : cell(Cell) }.

% The legion whose move it is stays, or goes one cell in any direction.
in_command(Number, Cell) :- holds(phase, orders), holds(unit, Number), legion_at(Number, Cell).
option(rome, stay) :- holds(phase, orders).
option(rome, go(Direction)) :- holds(phase, orders), step(Direction, _).

% The edge of the map and other legions block the way, and a legion that is blocked stays.
way(Direction, There) :-
    in_command(_, Here),
    step(Direction, Offset),
    There = Here + Offset,
    cell(There),
    not legion_at(_, There).

enters(Cell) :- does(rome, go(Direction)), way(Direction, Cell).
set(legion(Number), Cell, moved) :- enters(Cell), holds(unit, Number).

% A legion destroys a warband by entering its cell.
destroyed(Number) :- enters(Cell), warband_at(Number, Cell).
add(warbands, -1, destroyed) :- destroyed(_).

% The warbands that came later each take the number before their own.
set(warband(Number - 1), Cell, renumbered) :-
    destroyed(Lost), warband_at(Number, Cell), Number > Lost.
set(warband(Last), 0, renumbered) :- destroyed(_), holds(warbands, Last).

% Warbands have no choice, so chance makes their moves.
chance(march, 1) :- holds(phase, marches).
set(warband(Number), Cell, marched) :- marches_to(Cell), holds(unit, Number).

% At the end of the turn, every warband pillages.
chance(loot, 1) :- holds(phase, looting).
sacked(Cell) :- does(chance, loot), city_at(_, Cell), warband_at(_, Cell).
add(pillage, Sacked * InCity + (Count - Sacked) * OnLand, looted) :-
    does(chance, loot),
    holds(warbands, Count),
    Sacked = #count { Cell : sacked(Cell) },
    param(city_loot, InCity),
    param(land_loot, OnLand).
add(turn, 1, next_turn) :- does(chance, loot).

terminal :- holds(turn, Turn), param(turns, Last), Turn > Last.

% The most that could be pillaged: no warband is destroyed, and the first ones land in the cities.
most_pillage(Most) :-
    param(cities, Cities),
    param(city_loot, InCity),
    param(land_loot, OnLand),
    Most = #sum {
        Count * InCity, Turn : arrivals(Turn, Count), Count <= Cities;
        Cities * InCity + (Count - Cities) * OnLand, Turn : arrivals(Turn, Count), Count > Cities
    }.

result_share(rome, pillage, Pillage, Most) :- holds(pillage, Pillage), most_pillage(Most).

% Rome's payoff is the share that was spared, to the nearest percent.
goal(rome, 100 - (100 * Pillage + Most / 2) / Most) :-
    terminal, result_share(rome, pillage, Pillage, Most).

% Every warband may live to the end, and each march is a step.
longest_game(Steps) :- Steps = #sum { Count + 50, Turn : arrivals(Turn, Count) }.

% Evolution plays short games, and so more of them. They are as crowded as the middle of a full one,
% and a warband that is left alive costs about as much beside a city that is lost.
practice_parameter(turns, 20).  practice_parameter(horde, 20).  practice_parameter(land_loot, 8).
