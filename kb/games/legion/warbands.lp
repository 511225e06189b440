% How a warband marches.
%   reads    city_at/2, legion_at/2, occupied/1 and the map
%   derives  marches_to/1

default(fear, 90).  range(fear, 0, 200).  % How much a legion repels, in percent of a city's pull.

marching(Here) :- does(chance, march), holds(unit, Number), holds(warband(Number), Here).

% A warband in a city wants to stay there.
urge(0, 1) :- marching(Here), city_at(_, Here).

% Any other is drawn towards the cities that it senses, and away from the legions.
urge(Offset, 100 * Cities + Fear * Legions) :-
    marching(Here),
    not city_at(_, Here),
    param(fear, Fear),
    step(Direction, Offset),
    Cities = #sum {
        Strength, Number, Cell : city_at(Number, Cell), sector(Cell - Here, Direction, Strength)
    },
    Legions = #sum {
        Strength, Number, Cell : legion_at(Number, Cell), sector(Here - Cell, Direction, Strength)
    }.

% It follows the strongest urge. Of equal urges, the one to the highest cell wins.
heading(Offset) :-
    Strongest = #max { Urge : urge(_, Urge) },
    urge(Offset, Strongest),
    #count { Other : urge(Other, Strongest), Other > Offset } = 0.

% It stays if that cell is taken, or is off the map.
marches_to(There) :-
    marching(Here), heading(Offset), There = Here + Offset, cell(There), not occupied(There).
