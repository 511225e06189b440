% What else a token's odds turn on, under the official rules
%   reads  token_fluent/2, token_at_rest/2

% The turns served in jail, and the run of doubles. Each throw counts as a turn.
forecast_keeps(Fluent, (turns_served(Player); doubles_run)) :- token_fluent(Player, Fluent).

% Another player's run of doubles is not this one's.
forecast_skips(Fluent, doubles_run, 0) :- token_at_rest(Player, Fluent), not mover(Player).
