% Research and war
%   reads    ruling/1, harvests/1, city/2, has/2, and more of insight/3
%   derives  research, train(soldier), attack(City); knows(Player, Advance),
%            strength(Player, Strength), defence(City, Strength), conquers(Player, City)

default(price(research), 8).    range(price(research), 0, 100).
default(price(soldier), 12).    range(price(soldier), 0, 100).
default(price(walls), 10).      range(price(walls), 0, 100).
default(science_for(iron), 8).  range(science_for(iron), 0, 100).
default(iron_might, 3).         range(iron_might, 1, 10).     % A soldier's strength with iron.
default(upkeep, 2).             range(upkeep, 0, 10).         % A soldier's pay each turn.
default(militia, 2).            range(militia, 0, 20).        % A citizen's strength in defence.
default(wall_strength, 4).      range(wall_strength, 0, 20).
default(marching_reach, 4).     range(marching_reach, 1, 8).  % From a city to its target.

init((science(Player); soldiers(Player)), 0) :- player(Player).
init(target, none).  init(marched, false).

% Research turns gold into science.
option(Player, research) :- ruling(Player), city(Player, _).
cost(research, Price) :- param(price(research), Price).
insight(Player, study, 1) :- player(Player).
add(science(Player), Amount, found(Why)) :- does(Player, research), insight(Player, Why, Amount).

% Enough science brings an advance.
knows(Player, Advance) :-
    holds(science(Player), Science), param(science_for(Advance), Needed), Science >= Needed.

% A soldier has a strength of one, or more with iron.
unit(soldier).
add(soldiers(Player), 1, trained) :- does(Player, train(soldier)).
might(Player, Might) :- knows(Player, iron), param(iron_might, Might).
might(Player, 1) :- player(Player), not knows(Player, iron).
strength(Player, Soldiers * Might) :- holds(soldiers(Player), Soldiers), might(Player, Might).

% Soldiers must be paid, even if that leaves a debt.
income(Player, upkeep, -Soldiers * Pay) :- holds(soldiers(Player), Soldiers), param(upkeep, Pay).

% A city is defended by its citizens, its walls and its owner's whole army.
building(walls).
shield(City, militia, Size * Each) :- city(_, City), holds(size(City), Size), param(militia, Each).
shield(City, walls, Strength) :- has(City, walls), param(wall_strength, Strength).
shield(City, army, Strength) :- city(Owner, City), strength(Owner, Strength).
defence(City, Total) :- city(_, City), Total = #sum { Strength, Why : shield(City, Why, Strength) }.

% A rival's city may be attacked if it is within reach of one of the player's own.
option(Player, attack(City)) :-
    ruling(Player), rival(Player, Rival), city(Rival, City),
    city(Player, Base), distance(Base, City, Steps), param(marching_reach, Reach), Steps <= Reach.

% That takes a soldier.
refused(Player, attack(City), no_soldier) :-
    option(Player, attack(City)), holds(soldiers(Player), Soldiers), Soldiers < 1.

% An army fights once a turn.
refused(Player, attack(City), has_marched) :- option(Player, attack(City)), holds(marched, true).
set(marched, true, attack) :- does(_, attack(_)).
set(marched, false, rested) :- does(_, end_turn).

% The odds of a battle are as the squares of the two strengths.
set(target, City, attack) :- does(_, attack(City)).
set(phase, battle, attack) :- does(_, attack(_)).
chance(victory, Ours * Ours) :- holds(phase, battle), holds(turn, Player), strength(Player, Ours).
chance(defeat, Theirs * Theirs + 1) :-
    holds(phase, battle), holds(target, City), defence(City, Theirs).
fights(Player) :- does(chance, (victory; defeat)), holds(turn, Player).
set(phase, ruling, battle_over) :- fights(_).
set(target, none, battle_over) :- fights(_).

% The attacker loses half the army, rounded up, and takes the city with a victory.
add(soldiers(Player), -((Soldiers + 1) / 2), fallen) :-
    fights(Player), holds(soldiers(Player), Soldiers).
conquers(Player, City) :- does(chance, victory), holds(turn, Player), holds(target, City).
set(owner(City), Player, conquered) :- conquers(Player, City).
