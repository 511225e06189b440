% Kiln: three potters share one kiln. Whoever fires it pays for the wood, and fires
% everybody's pots. The fuller it is, the likelier they all are to crack.
%   derives  the rules of play, the views load/1 and cost/2, and the events fires/2, cracks/0,
%            sells/2 and turn_ends/1

player(ann; bob; cat).
left_of(ann, bob; bob, cat; cat, ann).

default(rounds, 12).      % How many turns each potter has.
default(purse, 4).        % The coins that each starts with.
default(clay, 1).         % The cost of a pot.
default(wood, 3).         % The cost of a firing.
default(room, 7).         % How many pots the kiln holds.
default(safe_load, 3).    % The load that any roll of the die fires safely.
default(top_price, 6).    % The most that a pot sells for.
default(floor_price, 2).  % The least.
default(wage, 1).         % What an odd job pays.

init(coins(Player), Purse) :- player(Player), param(purse, Purse).
init(in_kiln(Player), 0) :- player(Player).
init(on_shelf(Player), 0) :- player(Player).
init(price, Top) :- param(top_price, Top).
init(burning, no).
init(turn, ann).
init(round, 1).

% The load is everybody's pots together.
load(Load) :- Load = #sum { Pots, Player : holds(in_kiln(Player), Pots) }.

% On your turn you may put up to three pots in the kiln, fire it, sell your pots or do an odd job.
option(Player, (throw(1..3); fire; sell; work)) :- holds(turn, Player).

% Each pot takes clay, and a firing takes wood.
cost(throw(Pots), Pots * Clay) :- Pots = 1..3, param(clay, Clay).
cost(fire, Wood) :- param(wood, Wood).

% Clay and wood are paid for at once.
add(coins(Player), -Cost, paid) :- does(Player, Action), cost(Action, Cost).

% Nobody gives a potter credit.
refused(Player, Action, too_poor) :-
    option(Player, Action),
    cost(Action, Cost),
    holds(coins(Player), Coins),
    Coins < Cost.

% New pots go into the kiln.
add(in_kiln(Player), Pots, thrown) :- does(Player, throw(Pots)).

% The kiln holds only so many.
refused(Player, throw(Pots), no_room) :-
    option(Player, throw(Pots)),
    load(Load),
    param(room, Room),
    Load + Pots > Room.

% An empty kiln is not fired.
refused(Player, fire, empty_kiln) :- option(Player, fire), load(0).

% A die settles the firing.
set(burning, yes, lit) :- does(_, fire).
chance(die(1..6), 1) :- holds(burning, yes).
fires(Player, Pips) :- does(chance, die(Pips)), holds(turn, Player).
set(burning, no, cooled) :- fires(_, _).

% Everything cracks unless the roll beats the number of pots above the safe load.
cracks :- fires(_, Pips), load(Load), param(safe_load, Safe), Pips <= Load - Safe.

% The kiln is emptied, and sound pots go to their makers' shelves.
set(in_kiln(Player), 0, emptied) :- fires(_, _), player(Player).
add(on_shelf(Player), Pots, fired) :- fires(_, _), not cracks, holds(in_kiln(Player), Pots).

% There must be something to sell.
refused(Player, sell, bare_shelf) :- option(Player, sell), holds(on_shelf(Player), 0).

% A potter sells the whole shelf at the day's price.
sells(Player, Pots) :- does(Player, sell), holds(on_shelf(Player), Pots).
add(coins(Player), Pots * Price, sold) :- sells(Player, Pots), holds(price, Price).
set(on_shelf(Player), 0, sold) :- sells(Player, _).

% A sale knocks the price down to the floor.
set(price, Floor, glut) :- sells(_, _), param(floor_price, Floor).

% Any other turn lets it recover by one.
add(price, 1, recovery) :-
    turn_ends(_),
    not sells(_, _),
    holds(price, Price),
    param(top_price, Top),
    Price < Top.

% An odd job pays a little.
add(coins(Player), Wage, worked) :- does(Player, work), param(wage, Wage).

% The turn passes to the left, once any firing is settled.
turn_ends(Player) :- does(Player, Action), player(Player), Action != fire.
turn_ends(Player) :- fires(Player, _).
set(turn, Next, passed) :- turn_ends(Player), left_of(Player, Next).
add(round, 1, passed) :- turn_ends(cat).

% After the last round, the richest potter wins.
terminal :- holds(round, Round), param(rounds, Rounds), Round > Rounds.
outdone(Player) :- holds(coins(Player), Coins), holds(coins(_), More), More > Coins.
goal(Player, 0) :- outdone(Player).
goal(Player, 100) :- player(Player), not outdone(Player).
