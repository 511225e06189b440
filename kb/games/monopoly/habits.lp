% The habits in which rivals differ, and how to profit from knowing them
%   reads    the policy, features.lp, and what has been learned: rival_band/5
%   derives  rival_habit(Habit, Measure), more of prefer/3,
%            rival_choice(Player, Habit, About, Yes, No, Amount)

#defined rival_band/5.

% Whether to buy the deed on sale, by the cash that would be left.
rival_habit(buying, cash_left).
rival_choice(Player, buying, Property, buy(Property), decline(Property), Cash - Price) :-
    on_sale(Player, Property),
    cost(buy(Property), Price),
    holds(cash(Player), Cash).

% Whether to raise a bid, by how it stands to the list price.
rival_habit(bidding, percent_of_price).
rival_choice(Player, bidding, Property, bid(Least), drop_out, 100 * Standing / Price) :-
    least_bid(Player, Least),
    holds(lot, Property),
    holds(standing_bid, Standing),
    param(price(Property), Price),
    Price > 0.

% Whether to build, by the cash that would be left. An offer and the jail fine come first.
rival_habit(building, cash_left).
rival_choice(Player, building, anywhere, Action, done, Cash - Cost) :-
    managing(Player),
    working(Player, Street),
    holds(offer(Player), none),
    not option(Player, pay_jail_fine),
    builds_on(Action, Street),
    not hindered(Player, Action),
    cost(Action, Cost),
    holds(cash(Player), Cash).

% Whether to accept an offer, by its profit at list prices. Hardly anyone breaks up a colour, so
% such an offer says nothing of a player.
rival_habit(trading, profit).
rival_choice(Player, trading, (From, Give, Take), accept_offer, done, Profit) :-
    managing(Player),
    holds(offer(Player), deal(From, Give, Take, _, _)),
    legal(Player, accept_offer),
    not breaks_up(Player),
    feature(Player, offer_profit, Profit).

% A rival who mostly sells at list price is worth an overture, in playouts too.
sells_at_list_price(Rival) :-
    rival_band(Rival, trading, Low, High, Permille),
    Low <= 0,
    0 <= High,
    Permille >= 500.
follows_the_policy(Player) :-
    player(Player),
    sells_at_list_price(_),
    not rival_band(Player, _, _, _, _).
prefer(Player, Action, 100000000) :-
    follows_the_policy(Player),
    managing(Player),
    asks_for(Player, offer(Rival, _, _, _, _), _),
    sells_at_list_price(Rival),
    overture(Player, Action).
