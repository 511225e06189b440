% Turns, gold and the end
%   reads    cost(Action, Gold), income(Player, Why, Gold), population/2
%   derives  end_turn; ruling/1, harvests/1, weather(Food)

player(red; blue).
rival(red, blue; blue, red).

default(rounds, 24).        range(rounds, 1, 100).       % The length of the game.
default(starting_gold, 20). range(starting_gold, 0, 200).
default(weight(0..2), 1).   range(weight(0..2), 0, 10).  % Every weather is as likely.

init(round, 1).  init(turn, red).  init(phase, ruling).
init(gold(Player), Gold) :- player(Player), param(starting_gold, Gold).

% On your turn, give as many orders as you like, and then end it.
ruling(Player) :- holds(turn, Player), holds(phase, ruling).
option(Player, end_turn) :- ruling(Player).

% An order that has a cost is paid for at once, by a player who has the gold.
add(gold(Player), -Cost, spent) :- does(Player, Action), cost(Action, Cost).
refused(Player, Action, cannot_afford) :-
    option(Player, Action), cost(Action, Cost), holds(gold(Player), Gold), Gold < Cost.

% A turn ends with the harvest, and the weather says how much more food each city gets.
set(phase, harvest, turn_ended) :- does(_, end_turn).
chance(weather(Food), Weight) :- holds(phase, harvest), param(weight(Food), Weight).
weather(Food) :- does(chance, weather(Food)).
harvests(Player) :- weather(_), holds(turn, Player).

% Income arrives with the harvest.
add(gold(Player), Gold, earned(Why)) :- harvests(Player), income(Player, Why, Gold).

% Then it is the rival's turn, and the round is over when Blue has played.
set(turn, Rival, new_turn) :- harvests(Player), rival(Player, Rival).
set(phase, ruling, new_turn) :- harvests(_).
add(round, 1, new_round) :- harvests(blue).

% After the last round, each player scores a point for each citizen.
terminal :- holds(round, Round), param(rounds, Last), Round > Last.
goal(Player, Citizens) :- terminal, population(Player, Citizens).

% For `odds`, a turn lasts until its harvest.
forecast_turn_ends(Player) :- harvests(Player).
