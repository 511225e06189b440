% An overlay for a game that leaves some endings without a payoff.
%   reads    terminal, player(Player), goal/2
%   derives  goal/2

% Whoever the rules give nothing at the end gets 0.
goal(Player, 0) :- terminal, player(Player), not was(goal(Player, _)).
