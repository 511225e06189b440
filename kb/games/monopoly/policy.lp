% A strong way to play, for playouts and as the planner's first choice: get one good colour
% early, borrow against everything else to build on it, and keep rivals from having one
%   reads    prospects.lp, and more of feasible/4 from bargaining.lp
%   derives  prefer(Player, Action, Weight), where 10000 marks what the player means to do

% With nothing better to do, move on.
prefer(Player, (done; end_turn; drop_out), 10) :- holds(deciding, Player).
prefer(Player, decline(Property), 10) :- on_sale(Player, Property).

% ---- What there is to spend

% A player holds back a little, and a share of the highest rent that they might have to pay.
default(cash_reserve, 50).
default(danger_percent, 10).
built_rent(Owner, Rent) :-
    owns(Owner, Street),
    built_on(Street),
    level(Street, Level),
    rent_at(Street, Level, Rent).
worst_rent(Player, Highest) :-
    player(Player),
    Highest = #max { Rent : built_rent(Owner, Rent), Owner != Player },
    built_rent(_, Highest).
danger(Player, Highest) :- player(Player), Highest = #sum { Rent : worst_rent(Player, Rent) }.
reserve(Player, Base + Highest * Percent / 100) :-
    danger(Player, Highest),
    param(cash_reserve, Base),
    param(danger_percent, Percent).

% A deed can be mortgaged without standing in the way of building.
spare_deed(Player, Property, Loan) :-
    owns(Player, Property),
    not mortgaged(Property),
    not working(Player, Property),
    not built_on(Property),
    proceeds(mortgage(Property), Loan).

% How low cash may go. A pressing aim counts on loans to fill the reserve. An idle one counts
% on none, and leaves some savings too.
default(savings, 450).
cash_floor(Player, pressing, Reserve - Loans) :-
    reserve(Player, Reserve),
    Loans = #sum { Loan, Property : spare_deed(Player, Property, Loan) }.
cash_floor(Player, idle, Reserve + Savings) :- reserve(Player, Reserve), param(savings, Savings).

% ---- Aims: aim(Player, Action, Property, Yield, Cost)

% Build houses.
aim(Player, build_house(Street), Street, Yield, Cost) :-
    next_yield(Player, Street, Yield),
    not full_of_houses(Street),
    cost(build_house(Street), Cost).

% Hotels go up on a whole colour or not at all, since a mixed colour may be impossible to sell.
aim(Player, build_hotel(Street), Street, Yield * (1 + 3 * Built), Cost * Bare) :-
    next_yield(Player, Street, Yield),
    full_of_houses(Street),
    colour(Street, Colour),
    Built = #count { Any : colour(Any, Colour), has_hotel(Any) },
    Bare = #count { Any : colour(Any, Colour), not has_hotel(Any) },
    holds(hotels_left, Left),
    Left >= Bare,
    cost(build_hotel(Street), Cost).

% Lift a mortgage that stands in the way of building. Any other comes last of all.
aim(Player, lift_mortgage(Street), Street, Yield, Cost) :-
    next_yield(Player, Street, Yield),
    mortgaged(Street),
    cost(lift_mortgage(Street), Cost).
aim(Player, lift_mortgage(Property), Property, 0, Cost) :-
    owns(Player, Property),
    mortgaged(Property),
    not working(Player, Property),
    cost(lift_mortgage(Property), Cost).

% An aim is pressing if its yield is worth borrowing for. Its square settles ties in rank.
plan(Player, Action, Yield * 100 + Index, Cost, Cost + Floor) :-
    aim(Player, Action, Property, Yield, Cost),
    param(keen_yield, Keen),
    Yield >= Keen,
    starts_at(Property, Index),
    cash_floor(Player, pressing, Floor).
plan(Player, Action, Yield * 100 + Index, Cost, Cost + Floor) :-
    aim(Player, Action, Property, Yield, Cost),
    param(keen_yield, Keen),
    Yield < Keen,
    starts_at(Property, Index),
    cash_floor(Player, idle, Floor).

% A player with the floor has the means for an aim, and nothing but cash is in its way.
hindered(Player, Action) :-
    refused(Player, Action, Why),
    Why != cannot_afford,
    Why != no_cash_to_spare.
feasible(Player, Action, Rank, Cost) :-
    unpromised_cash(Player, Cash),
    plan(Player, Action, Rank, Cost, Needed),
    Needed <= Cash,
    not hindered(Player, Action).

% They pursue the best such aim, and go ahead once they have the cash in hand.
% An offer that they like, and the question of leaving jail, come first.
preoccupied(Player) :- likes_offer(Player).
preoccupied(Player) :- option(Player, pay_jail_fine).
stirring(Player) :- managing(Player), feasible(Player, _, _, _), not preoccupied(Player).
pursues(Player, Action, Rank, Cash - Cost) :-
    stirring(Player),
    Rank = #max { Any : feasible(Player, _, Any, _) },
    feasible(Player, Action, Rank, Cost),
    unpromised_cash(Player, Cash).
prefer(Player, Action, 10000) :- stirring(Player), pursues(Player, Action, _, Left), Left > 0.

% ---- Buying

% The bank's deeds are now or never. Borrow for an appealing one, and buy others out of cash.
default(purchase_margin, 40).
purchase_floor(Player, Property, Floor) :-
    on_sale(Player, Property),
    keen_on(Player, Property),
    cash_floor(Player, pressing, Floor).
purchase_floor(Player, Property, Reserve + Margin) :-
    on_sale(Player, Property),
    reserve(Player, Reserve),
    param(purchase_margin, Margin).
shops_for(Player, Property, Cash - Price) :-
    purchase_floor(Player, Property, Floor),
    cost(buy(Property), Price),
    holds(cash(Player), Cash),
    Cash - Price >= Floor.
prefer(Player, buy(Property), 10000) :-
    on_sale(Player, Property),
    shops_for(Player, Property, Left),
    Left >= 0.

% ---- Raising cash

% The spare deed that earns least is the first to be mortgaged. Railroads and utilities go last.
usefulness(Street, Rent) :- rent_at(Street, bare, Rent).
usefulness(Property, Price) :- param(price(Property), Price), not street(Property).
pledge(Player, Property, Loan, Use * 100 + Index) :-
    spare_deed(Player, Property, Loan),
    usefulness(Property, Use),
    starts_at(Property, Index).
first_pledge(Player, Property) :-
    player(Player),
    Least = #min { Loss : pledge(Player, _, _, Loss) },
    pledge(Player, Property, _, Least).

% It pays for an aim or a purchase.
prefer(Player, mortgage(Property), 10000) :-
    stirring(Player),
    pursues(Player, _, _, Left),
    Left <= 0,
    first_pledge(Player, Property).
prefer(Player, mortgage(Property), 10000) :-
    on_sale(Player, Wanted),
    shops_for(Player, Wanted, Left),
    Left < 0,
    not in_debt(Player),
    first_pledge(Player, Property).

% Pay a debt in few steps: with the least useful deed that covers it, or else with the largest.
must_raise_cash(Player) :- settling(Player), in_debt(Player).
covers_debt(Player, Property, Loss) :-
    must_raise_cash(Player),
    holds(cash(Player), Cash),
    pledge(Player, Property, Loan, Loss),
    Cash + Loan >= 0.
prefer(Player, mortgage(Property), 10000) :-
    must_raise_cash(Player),
    Least = #min { Loss : covers_debt(Player, _, Loss) },
    covers_debt(Player, Property, Least).
prefer(Player, mortgage(Property), 10000) :-
    must_raise_cash(Player),
    not covers_debt(Player, _, _),
    (_, Property) = #max { (Loan, Any) : spare_deed(Player, Any, Loan) }.

% Then mortgage the rest, and then sell buildings. Bankruptcy is what is left.
prefer(Player, mortgage(Property), 100) :- must_raise_cash(Player), owns(Player, Property).
prefer(Player, (sell_house(Street); sell_hotel(Street)), 1) :-
    must_raise_cash(Player),
    owns(Player, Street),
    built_on(Street).

% ---- Jail

% Freedom is worth this much for each deed that is still to be had, less the danger outside.
default(freedom_per_deed, 3).
freedom(Player, Deeds * Each - Highest / 10) :-
    danger(Player, Highest),
    param(freedom_per_deed, Each),
    Deeds = #count { Property : holds(owner(Property), bank) }.
prefer(Player, use_jail_card, 10000) :-
    option(Player, use_jail_card),
    freedom(Player, Worth),
    Worth > 0.
prefer(Player, pay_jail_fine, 10000) :-
    option(Player, pay_jail_fine),
    not holds(jail_card(Player, _), true),
    freedom(Player, Worth),
    cost(pay_jail_fine, Fine),
    Fine <= Worth,
    unpromised_cash(Player, Cash),
    reserve(Player, Reserve),
    Fine + Reserve <= Cash.
