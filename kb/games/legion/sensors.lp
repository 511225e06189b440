% What the legion in command senses: 39 numbers, in thousandths.
%   reads    in_command/2, city_at/2, legion_at/2, warband_at/2 and the map
%   derives  feature/3

kind(city; legion; warband).

sensed(city, Number, Cell) :- city_at(Number, Cell).
sensed(legion, Number, Cell) :- legion_at(Number, Cell).
sensed(warband, Number, Cell) :- warband_at(Number, Cell).

% For each kind of thing, one sensor covers the legion's own cell.
sensor(here(Kind), Kind, 0) :- kind(Kind).

% Six cover the cells next to it.
sensor(near(Kind, Direction), Kind, Offset) :- kind(Kind), step(Direction, Offset).

feature(rome, Sensor, 1000 * Count) :-
    in_command(_, Here),
    sensor(Sensor, Kind, Offset),
    There = Here + Offset,
    Count = #count { Number : sensed(Kind, Number, There) }.

% Six add up 1 / distance for all that lies further off, each in its own sector.
afar(Offset, Direction, Strength) :- sector(Offset, Direction, Strength), not step(_, Offset).

feature(rome, far(Kind, Direction), Total) :-
    in_command(_, Here),
    kind(Kind),
    step(Direction, _),
    Total = #sum {
        Strength, Number, Cell :
            sensed(Kind, Number, Cell), afar(Cell - Here, Direction, Strength)
    }.
