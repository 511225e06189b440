% Makes players keep their habits: an overlay for any game that declares some
%   reads    rival_habit(Habit, Measure), rival_choice(Player, Habit, About, Yes, No, Amount)
%   derives  rival_band(Player, Habit, Low, High, Permille), prefer/3
%
% All that has been learned is in parameters, so more learning takes no more compiling.

#defined prefer/3.

% A habit has up to two bands of its measure, each with its own odds of a yes. Odds of 0 mean
% that nothing is known.
default(_band(Player, Habit, 1..2, (low; high; permille)), 0) :-
    player(Player),
    rival_habit(Habit, _).
rival_band(Player, Habit, Low, High, Permille) :-
    param(_band(Player, Habit, Band, permille), Permille),
    Permille > 0,
    param(_band(Player, Habit, Band, low), Low),
    param(_band(Player, Habit, Band, high), High).

% A choice within a band is made at its odds. Any other is left to the game's own policy.
_leaning(Player, Yes, No, Permille) :-
    rival_choice(Player, Habit, _, Yes, No, Amount),
    rival_band(Player, Habit, Low, High, Permille),
    Low <= Amount,
    Amount <= High,
    legal(Player, No).
retract(prefer(Player, _, _)) :- _leaning(Player, _, _, _).
prefer(Player, Yes, Permille) :- _leaning(Player, Yes, _, Permille).
prefer(Player, No, Weight) :-
    _leaning(Player, _, No, _),
    Weight = #sum { 1000 - Permille, Yes : _leaning(Player, Yes, No, Permille) }.
