% The habit in which players differ

% Whether to bank, by the size of the pot.
rival_habit(banking, pot).
rival_choice(Player, banking, (Score, Other), bank, roll, Pot) :-
    legal(Player, bank),
    holds(pot, Pot),
    holds(score(Player), Score),
    rival(Player, Rival),
    holds(score(Rival), Other).
