% The dice, thrown one at a time
%   derives  rolled(Total), pips(Total), move_made

% Two fair dice with six faces.
default(dice, 2).  range(dice, 1, 5).
default(weight(1..Dice, 1..6), 1) :- param(dice, Dice).

init(next_die, 1).
init(dice_total, 0).

% The dice are thrown for the mover's move.
throwing :- holds(phase, rolling).

% Chance picks a face of the next die.
chance(die(Die, Pips), Weight) :- throwing, holds(next_die, Die), param(weight(Die, Pips), Weight).

% The dice are added up.
running_total(Pips) :- does(chance, die(1, Pips)).
running_total(Total + Pips) :- does(chance, die(Die, Pips)), Die > 1, holds(dice_total, Total).
set(dice_total, Total, die) :- running_total(Total).

% The throw is complete with the last die.
thrown(Total) :- does(chance, die(Last, _)), param(dice, Last), running_total(Total).
set(next_die, 1, die) :- thrown(_).
set(next_die, Die + 1, die) :- does(chance, die(Die, _)), not thrown(_).

% The mover's roll.
rolled(Total) :- thrown(Total), holds(phase, rolling).
move_made :- rolled(_).

% The total that counts is the one just thrown, or else the last one.
pips(Total) :- thrown(Total).
pips(Total) :- holds(dice_total, Total), not thrown(_).
