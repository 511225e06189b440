% What a position is worth to a player, in dollars:
% assets + short-term gain + long-term gain + monopoly gain
%   reads    the game's own prices, costs and rents, and the forecasts
%   derives  worth(Player, Term, Why, Amount), and how to look ahead

% Each player is measured against the others who are still in the game.
worth_rival(Player, Rival) :- player(Player), in_game(Rival), Rival != Player.
rival_count(Players - 1) :- Players = #count { Player : in_game(Player) }.

% The short-term gain is an average over the coming throw, so a lookahead stops at the dice.
worth_covers_chance :- holds(phase, rolling).

% An auction is valued as if nobody bid again.
worth_assumes(Advised, Player, drop_out) :- bidder(Player), player(Advised).
worth_assumes(Advised, Player, close_auction) :-
    holds(phase, sold),
    holds(deciding, Player),
    player(Advised).

% An offer costs nothing to make, so one's own is valued as if it were accepted.
offered_to(Advised, Player) :- holds(offer(Player), deal(Advised, _, _, _, _)).
worth_assumes(Advised, Player, accept_offer) :- managing(Player), offered_to(Advised, Player).
worth_assumes(Advised, Player, done) :-
    managing(Player),
    offered_to(Advised, _),
    not offered_to(Advised, Player).

% ---- Assets

% What a jail card is worth in the hand, and what it costs to be out of the game.
default(jail_card_worth, 20).
default(bankruptcy_loss, 100000).

% Cash counts in full.
worth(Player, assets, cash, Cash) :- in_game(Player), holds(cash(Player), Cash).

% A property counts at its list price, less what is owed on it.
worth(Player, assets, deed(Property), Price) :-
    owns(Player, Property),
    param(price(Property), Price).
worth(Player, assets, mortgage(Property), -Debt) :-
    mortgaged(Property),
    owns(Player, Property),
    mortgage_debt(Property, Debt).

% Buildings count at what they cost.
worth(Player, assets, buildings(Street), Value) :-
    owns(Player, Street),
    building_value(Street, Value).

% A jail card saves part of a fine.
worth(Player, assets, jail_card(Deck), Worth) :-
    holds(jail_card(Player, Deck), true),
    param(jail_card_worth, Worth).

% To be out of the game is worse than any debt.
worth(Player, assets, bankrupt, -Loss) :-
    holds(bankrupt(Player), true),
    param(bankruptcy_loss, Loss).

% ---- Short-term gain: what everyone's next throw should bring

% The chance to buy a property is worth this share of its price.
default(bargain_percent, 50).

% A forced sale of a dollar's worth loses this share, and a dollar out of the reserve this share.
default(forced_sale_percent, 100).
default(reserve_percent, 15).

% How many turns a lap of the board takes.
default(turns_a_lap, 6).

% The average throw, in hundredths of a pip.
die_average(Die, 100 * Sum / Weights) :-
    param(dice, Dice),
    param(weight(Die, _), _),
    Die <= Dice,
    Sum = #sum { Pips * Weight, Pips : param(weight(Die, Pips), Weight) },
    Weights = #sum { Weight, Pips : param(weight(Die, Pips), Weight) },
    Weights > 0.
average_throw(Total) :- Total = #sum { Average, Die : die_average(Die, Average) }.

% What a visit to a property brings its owner. A utility's rent is that of the average throw.
toll(Property, Owner, Rent) :-
    owns(Owner, Property),
    not mortgaged(Property),
    not utility(Property),
    rent(Property, Rent).
toll(Utility, Owner, Factor * Throw / 100) :-
    utility(Utility),
    owns(Owner, Utility),
    not mortgaged(Utility),
    rent_per_pip(Utility, Factor),
    average_throw(Throw).

% Where a player's next throw starts, and where it may end.
throws_from(Player, locked_up) :- in_game(Player), in_jail(Player).
throws_from(Player, on(Index)) :-
    in_game(Player),
    not in_jail(Player),
    holds(position(Player), Index).
may_land_on(Player, Place, Odds) :- throws_from(Player, Spot), next_place(Spot, Place, Odds).

% A player may have to pay a rent after their next throw.
rent_ahead(Player, Owner, Property, Rent, Odds) :-
    may_land_on(Player, Property, Odds),
    toll(Property, Owner, Rent),
    Owner != Player.

% The rivals' next throws may bring rent in.
worth(Player, short_term, rent_received, Total / 10000) :-
    in_game(Player),
    Total = #sum { Odds * Rent, Payer, Property : rent_ahead(Payer, Player, Property, Rent, Odds) }.

% The player's own next throw may cost a rent.
worth(Player, short_term, rent_paid, -Total / 10000) :-
    in_game(Player),
    Total = #sum { Odds * Rent, Property : rent_ahead(Player, _, Property, Rent, Odds) }.

% The next throw may end on a tax.
worth(Player, short_term, taxes, -Total / 10000) :-
    in_game(Player),
    Total = #sum {
        Odds * Tax, Place : may_land_on(Player, Place, Odds), param(tax(Place), Tax)
    }.

% The next throw may end on a property that is for sale.
worth(Player, short_term, chances_to_buy, Total / 10000 * Percent / 100) :-
    in_game(Player),
    param(bargain_percent, Percent),
    Total = #sum {
        Odds * Price, Property :
            may_land_on(Player, Property, Odds),
            holds(owner(Property), bank),
            param(price(Property), Price)
    }.

% A turn on the move earns its share of a lap's salary.
worth(Player, short_term, salary, Salary * Odds / (10000 * Turns)) :-
    throws_from(Player, Spot),
    moves_on(Spot, Odds),
    param(go_salary, Salary),
    param(turns_a_lap, Turns).

% What a player can pay without selling anything.
means(Player, Cash + Loans) :-
    in_game(Player),
    holds(cash(Player), Cash),
    Loans = #sum {
        Loan, Property :
            owns(Player, Property),
            not mortgaged(Property),
            not built_on(Property),
            proceeds(mortgage(Property), Loan)
    }.

% A rent that is more than that forces a sale.
worth(Player, short_term, forced_sales, -Total / 10000 * Percent / 100) :-
    means(Player, Means),
    param(forced_sale_percent, Percent),
    Total = #sum {
        Odds * (Rent - Means), Property : rent_ahead(Player, _, Property, Rent, Odds), Rent > Means
    }.

% Smaller bills are met from the reserve.
worth(Player, short_term, low_reserve, (Cash - Reserve) * Percent / 100) :-
    in_game(Player),
    holds(cash(Player), Cash),
    param(cash_reserve, Reserve),
    param(reserve_percent, Percent),
    Cash < Reserve.

% ---- Long-term gain: what the board as it stands should bring over many turns

% How many turns each player is expected to have.
default(turns_ahead, 25).

% What a property earns from one rival over those turns, in cents.
earnings(Property, Owner, Odds * Rent / 100 * Turns) :-
    toll(Property, Owner, Rent),
    visit_rate(Property, Odds),
    param(turns_ahead, Turns).

% A property earns rent from every rival.
worth(Player, long_term, rent(Property), Cents * Rivals / 100) :-
    earnings(Property, Player, Cents),
    rival_count(Rivals).

% The player pays rent on everyone else's properties.
worth(Player, long_term, rent_paid, -Total / 100) :-
    in_game(Player),
    Total = #sum { Cents, Property : earnings(Property, Owner, Cents), Owner != Player }.

% Each lap of the board earns the salary.
worth(Player, long_term, salary, Salary * Turns / Lap) :-
    in_game(Player),
    param(go_salary, Salary),
    param(turns_ahead, Turns),
    param(turns_a_lap, Lap).

% ---- Monopoly gain: what a colour could earn, built up as far as the rules allow

% The share of that gain which counts, and how many times less for each street still to get.
default(monopoly_percent, 20).
default(missing_street_divisor, 3).

% The best level that a player could bring a street to, and how many buildings that takes.
best_level(Player, Colour, hotel, Houses + 1) :-
    may_add_hotels(Player, Colour),
    param(houses_before_hotel, Houses).
best_level(Player, Colour, houses(Listed), Listed) :-
    may_add_houses(Player, Colour),
    not may_add_hotels(Player, Colour),
    param(houses_before_hotel, Most),
    Listed = #max { Count : default(rent(_, houses(Count)), _), Count <= Most; 1 }.
best_level(Player, Colour, full_group, 0) :-
    site(_, Player, Colour),
    not may_add_houses(Player, Colour).

% A player has a street of a colour.
has_stake(Player, Colour) :- owns(Player, Street), colour(Street, Colour).

% The extra rent at that level over the turns ahead, less what the buildings cost.
group_gain(Player, Colour, Extra * Turns * Rivals / 100 - Outlay) :-
    has_stake(Player, Colour),
    best_level(Player, Colour, Level, Buildings),
    param(turns_ahead, Turns),
    rival_count(Rivals),
    Extra = #sum {
        Odds * (Best - Bare) / 100, Street :
            colour(Street, Colour),
            visit_rate(Street, Odds),
            rent_at(Street, Level, Best),
            rent_at(Street, bare, Bare)
    },
    Outlay = #sum {
        Buildings * Cost, Street : colour(Street, Colour), cost(build_house(Street), Cost)
    }.

% A colour is worth a share of that gain, and less for each street that is missing.
worth(Player, monopoly, group(Colour), Gain * Percent / (100 * Divisor ** Missing)) :-
    group_gain(Player, Colour, Gain),
    Gain > 0,
    Missing = #count { Street : colour(Street, Colour), not owns(Player, Street) },
    param(monopoly_percent, Percent),
    param(missing_street_divisor, Divisor).
