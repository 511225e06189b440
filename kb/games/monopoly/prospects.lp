% What each deed and each building promises a player
%   reads    the game's own prices, costs and rents, and the forecasts
%   derives  appeal(Player, Street, Yield), next_yield(Player, Street, Yield),
%            keen_on(Player, Street), completes(Player, Street), working(Player, Street)
%
% A yield is the rent that a rival's turn brings for each dollar spent, in ten thousandths.
% Nothing here reads cash or the turn, so playouts seldom have to work it out again.

% How often a turn ends on a property. Until the forecasts are made, all squares are alike.
forecast_made :- forecast_answer(_, _, _).
traffic(Property, Odds) :- property(Property), visit_rate(Property, Odds), forecast_made.
traffic(Property, 10000 / Size) :- property(Property), board_size(Size), not forecast_made.

% The rules would not let a player build on a colour.
barred(Player, Colour) :-
    forecast_made,
    site(_, Player, Colour),
    not may_add_houses(Player, Colour).

% A player holds all the other streets of a colour on which they could build.
completes(Player, Street) :-
    owns(Player, Own),
    neighbour(Own, Street),
    colour(Street, Colour),
    not barred(Player, Colour),
    owns(Player, Other) : neighbour(Street, Other).

% A street is part of such a colour, and the colour is whole.
working(Player, Street) :- completes(Player, Street), owns(Player, Street).

% ---- Buildings

% Rents climb most steeply up to this many houses, so the first ones are judged as a batch.
default(target_houses, 3).

% The rent with so many houses. One more than a street can hold stands for a hotel.
rent_with(Street, 0, Rent) :- rent_at(Street, full_group, Rent).
rent_with(Street, Houses, Rent) :-
    param(houses_before_hotel, Most),
    rent_at(Street, houses(Houses), Rent),
    Houses <= Most.
rent_with(Street, Most + 1, Rent) :- param(houses_before_hotel, Most), rent_at(Street, hotel, Rent).

% What the next building on a street yields. Houses past the deed's list lead on to the hotel.
step_yield(Street, Houses, Odds * (Then - Now) / ((Goal - Houses) * Cost + 1)) :-
    param(houses_before_hotel, Most),
    param(target_houses, Target),
    traffic(Street, Odds),
    cost(build_house(Street), Cost),
    Houses = 0..Most,
    Now = #max { Rent : rent_with(Street, Count, Rent), Count <= Houses },
    Goal = #min { Count : rent_with(Street, Count, _), Count > Houses, Count >= Target; Most + 1 },
    rent_with(Street, Goal, Then).
next_yield(Player, Street, Yield) :-
    working(Player, Street),
    not has_hotel(Street),
    holds(houses(Street), Houses),
    step_yield(Street, Houses, Yield).

% ---- Deeds

% What a colour earns with that batch of houses, and what they cost.
colour_plan(Colour, Income, Outlay) :-
    colour(_, Colour),
    param(target_houses, Target),
    Income = #sum {
        Odds * Rent, Street :
            colour(Street, Colour), traffic(Street, Odds), rent_at(Street, houses(Target), Rent)
    },
    Outlay = #sum {
        Target * Cost, Street : colour(Street, Colour), cost(build_house(Street), Cost)
    }.

% What it would yield a player, counting the streets still to buy. A large outlay takes long to
% raise: one of this size halves the yield.
default(daunting_outlay, 4000).
yield_lacking(Colour, Lacking, Income / (Total + 1) * Daunting / (Daunting + Total)) :-
    colour_plan(Colour, Income, Outlay),
    param(daunting_outlay, Daunting),
    Streets = #count { Street : colour(Street, Colour) },
    Land = #sum { Price, Street : colour(Street, Colour), param(price(Street), Price) },
    Lacking = 0..Streets,
    Total = Outlay + Land * Lacking / Streets.
lacking(Player, Colour, Lacking) :-
    site(_, Player, Colour),
    Lacking = #count { Street : colour(Street, Colour), not owns(Player, Street) }.
colour_yield(Player, Colour, Yield) :-
    lacking(Player, Colour, Lacking),
    not barred(Player, Colour),
    yield_lacking(Colour, Lacking, Yield).

% A player could not get a street by trade: the bank has it, or a rival has mortgaged it.
out_of_reach(Player, Street) :- player(Player), street(Street), holds(owner(Street), bank).
out_of_reach(Player, Street) :-
    mortgaged(Street),
    street(Street),
    player(Player),
    not owns(Player, Street).

% A street is worth a share of its colour's yield, by how many of the others are out of reach.
default(reach_percent(0), 48).
default(reach_percent(1), 33).
default(reach_percent(2), 24).
promise(Player, Street, Yield * Percent / 100) :-
    colour_yield(Player, Colour, Yield),
    colour(Street, Colour),
    Gaps = #count { Other : neighbour(Street, Other), out_of_reach(Player, Other) },
    param(reach_percent(Gaps), Percent).

% One street spoils a colour for everyone else. That counts for so many percent of what the
% colour would yield a rival who has begun it, by how many streets they lack.
default(block_percent(1), 375).
default(block_percent(2), 175).
threat(Rival, Colour, Yield * Percent / 100) :-
    has_stake(Rival, Colour),
    lacking(Rival, Colour, Lacking),
    colour_yield(Rival, Colour, Yield),
    param(block_percent(Lacking), Percent).
promise(Player, Street, Yield) :-
    threat(Rival, Colour, Yield),
    player(Player),
    not has_stake(Player, Colour),
    colour(Street, Colour).

% A street's appeal is the best that it promises. Nobody parts with a whole colour.
appeal(Player, Street, Best) :-
    player(Player),
    street(Street),
    not owns(Player, Street),
    not working(_, Street),
    Best = #max { Yield : promise(Player, Street, Yield) },
    promise(Player, Street, Best).

% Whatever yields this much is worth borrowing for.
default(keen_yield, 185).
keen_on(Player, Street) :- appeal(Player, Street, Yield), param(keen_yield, Keen), Yield >= Keen.
