% What the value function asks about play that has not happened
%   reads    forecast_answer/3, which the reasoner works out by running these same rules
%   derives  next_place(Spot, Place, Odds), moves_on(Spot, Odds), visit_rate(Place, Odds),
%            may_add_houses(Player, Colour), may_add_hotels(Player, Colour),
%            and what `odds` takes a turn to be
%
% Odds are in ten thousandths.

% A turn ends where the rules end it.
forecast_turn_ends(Player) :- turn_ends, mover(Player).

% A token can be followed alone: where it goes turns on its square and on jail.
token_fluent(Player, (position(Player); in_jail(Player))) :- player(Player).
forecast_keeps(Fluent, Other) :- token_fluent(Player, Fluent), token_fluent(Player, Other).

% Once it has come to rest, skip to its next throw. So its player never buys a way out of jail.
token_under_way(Player) :- mover(Player), holds(phase, (rolling; drawing)).
token_at_rest(Player, Fluent) :- token_fluent(Player, Fluent), not token_under_way(Player).
forecast_skips(Fluent, (turn; deciding), Player) :- token_at_rest(Player, Fluent).
forecast_skips(Fluent, phase, rolling) :- token_at_rest(_, Fluent).
forecast_skips(Fluent, next_die, 1) :- token_at_rest(_, Fluent).

% One player's token stands in for all.
scout(Player) :- Player = #min { Anyone : player(Anyone) }.

% Imagine it on each square, and in jail.
forecast_scene(on(Index), position(Player), Index) :- scout(Player), square(Index, _).
forecast_scene(locked_up, position(Player), Jail) :- scout(Player), starts_at(jail, Jail).
forecast_scene(locked_up, in_jail(Player), true) :- scout(Player).
spot_square(Spot, Index) :- scout(Player), forecast_scene(Spot, position(Player), Index).

% Where does one turn take it from there?
forecast_question(next_turn(Spot, position(Player))) :- scout(Player), spot_square(Spot, _).
next_square(Spot, Index, Odds) :- forecast_answer(next_turn(Spot, position(_)), Index, Odds).
next_place(Spot, Place, Total) :-
    next_square(Spot, Any, _),
    square(Any, Place),
    Total = #sum { Odds, Index : next_square(Spot, Index, Odds), square(Index, Place) }.

% How likely is it to get anywhere?
moves_on(Spot, Total) :-
    spot_square(Spot, Here),
    Total = #sum { Odds, Index : next_square(Spot, Index, Odds), Index != Here }.

% What share of all turns end on each place?
forecast_question(long_run(start, position(Player))) :- scout(Player).
square_rate(Index, Odds) :- forecast_answer(long_run(start, position(_)), Index, Odds).
visit_rate(Place, Total) :-
    square(_, Place),
    Total = #sum { Odds, Index : square_rate(Index, Odds), square(Index, Place) }.

% Imagine a rich player with the floor and a whole colour, bare or ready for hotels.
site(site(Player, Colour, (house; hotel)), Player, Colour) :- player(Player), colour(_, Colour).
forecast_scene(Site, (turn; deciding), Player) :- site(Site, Player, _).
forecast_scene(Site, cash(Player), 9000) :- site(Site, Player, _).
forecast_scene(Site, owner(Street), Player) :- site(Site, Player, Colour), colour(Street, Colour).
forecast_scene(site(Player, Colour, hotel), houses(Street), Houses) :-
    player(Player),
    colour(Street, Colour),
    param(houses_before_hotel, Houses).

% Do the rules let them build? Buildings go up evenly, so it takes every street of the colour.
forecast_question(legal(Site, Player)) :- site(Site, Player, _).
allowed_on_site(Site, Action) :- forecast_answer(legal(Site, _), Action, _).
may_add_houses(Player, Colour) :-
    site(_, Player, Colour),
    allowed_on_site(site(Player, Colour, house), build_house(Street)) : colour(Street, Colour).
may_add_hotels(Player, Colour) :-
    may_add_houses(Player, Colour),
    allowed_on_site(site(Player, Colour, hotel), build_hotel(Street)) : colour(Street, Colour).
