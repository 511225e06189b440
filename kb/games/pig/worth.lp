% What a position is worth to a player, in points

% Banked points are safe.
worth(Player, assets, score, Score) :- holds(score(Player), Score).

% The pot is the mover's for the taking.
worth(Player, short_term, pot, Pot) :- holds(turn, Player), holds(pot, Pot).

% What one player gains, the other falls behind by.
worth_rival(Player, Rival) :- rival(Player, Rival).

% A lead of twenty points makes a win about e times as likely as a loss.
worth_scale(20).

% That says more than random play would, so a playout stops at the dice.
worth_horizon(1).

% For `odds`, a turn lasts until a bust or a bank.
forecast_turn_ends(Player) :- turn_over, holds(turn, Player).
