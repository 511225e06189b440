% How the policy bids, makes offers and answers them
%   reads    prospects.lp, and cash_floor/3 from policy.lp
%   derives  more of feasible/4 and prefer/3; likes_offer(Player), overture(Player, Action)

% ---- What a deed is worth paying, as a percentage of its list price

default(pay_percent(completing), 220).
default(pay_percent(appealing), 170).
default(pay_percent(other), 140).
attraction(Player, Street, completing) :- completes(Player, Street).
attraction(Player, Street, appealing) :- keen_on(Player, Street), not completes(Player, Street).
attraction(Player, Property, other) :-
    player(Player),
    property(Property),
    not keen_on(Player, Property),
    not completes(Player, Property).
would_give(Player, Property, Price * Percent / 100) :-
    attraction(Player, Property, Kind),
    param(price(Property), Price),
    param(pay_percent(Kind), Percent).

% Raise by as little as the rules allow, up to that much.
least_bid(Player, Least) :-
    bidder(Player),
    option(Player, bid(Least)),
    Least = #min { Amount : option(Player, bid(Amount)), not refused(Player, bid(Amount), _) }.
prefer(Player, bid(Amount), 10000) :-
    bidder(Player),
    least_bid(Player, Amount),
    holds(lot, Property),
    would_give(Player, Property, Limit),
    Amount <= Limit,
    holds(cash(Player), Cash),
    cash_floor(Player, pressing, Floor),
    Amount + Floor <= Cash.

% ---- Making offers

% A rival's street appeals enough to ask for it.
default(least_appeal, 60).
sought(Player, Rival, Street, Yield, Price) :-
    player(Player),
    owns(Rival, Street),
    not mortgaged(Street),
    appeal(Player, Street, Yield),
    param(least_appeal, Least),
    Yield >= Least,
    param(price(Street), Price).

% It is worth a generous premium if it completes a colour. A street that its owner holds alone
% is worth a fair one, if it appeals this much.
default(premium_yield, 200).
premium(Player, Rival, Street, generous) :- completes(Player, Street), owns(Rival, Street).
premium(Player, Rival, Street, fair) :-
    sought(Player, Rival, Street, Yield, _),
    param(premium_yield, Least),
    Yield >= Least,
    not completes(Player, Street),
    not owns(Rival, Other) : neighbour(Street, Other).
dear(Player, Rival, Street, (Yield + 1) * 100 + Index, Price * Percent / 100) :-
    premium(Player, Rival, Street, Kind),
    sought(Player, Rival, Street, Yield, Price),
    param(offer_percent(Kind), Percent),
    starts_at(Street, Index).

% The list price has most likely been turned down, if the player has it in hand and the rival
% has not just come to that colour.
just_arrived(Rival, Street) :- stands_on(Rival, Here), colour(Here, Colour), colour(Street, Colour).
holds_out(Player, Rival, Street) :-
    dear(Player, Rival, Street, _, _),
    holds(cash(Player), Cash),
    param(price(Street), Price),
    Cash >= Price,
    not just_arrived(Rival, Street).

% To pay the premium is then an aim for one's own turn, if this much would be left over.
default(premium_margin(generous), 440).
default(premium_margin(fair), 25).
feasible(Player, offer(Rival, nothing, Street, Cost, 0), Rank, Cost) :-
    unpromised_cash(Player, Cash),
    mover(Player),
    cash_floor(Player, pressing, Floor),
    param(premium_margin(Kind), Margin),
    Floor + Margin < Cash,
    premium(Player, Rival, Street, Kind),
    dear(Player, Rival, Street, Rank, Cost),
    Cost + Floor + Margin <= Cash,
    holds(offer(Rival), none),
    holds_out(Player, Rival, Street).

% ---- Overtures

% It costs little to ask at list price first. A rival who follows this policy would say no,
% so playouts leave these overtures out, and search.lp has the planner make them.
urgency(Player, Street, pressing) :- keen_on(Player, Street).
urgency(Player, Street, idle) :- appeal(Player, Street, _), not keen_on(Player, Street).
may_ask(Player, Rival, Street, Yield * 100 + Index, Price) :-
    unpromised_cash(Player, Cash),
    sought(Player, Rival, Street, Yield, Price),
    holds(offer(Rival), none),
    not saved_for_own_turn(Player, Rival),
    urgency(Player, Street, Grade),
    cash_floor(Player, Grade, Floor),
    Price + Floor <= Cash,
    starts_at(Street, Index).

% The player just before would not answer until one's own turn, and so would bar a better offer.
saved_for_own_turn(Player, Rival) :- mover(Rival), next_player(Rival, Player).

% The best overture comes before any aim of lower rank, and may take a mortgage.
outweighed(Player, Rank) :-
    may_ask(Player, _, _, Rank, _),
    feasible(Player, _, Higher, _),
    Higher > Rank.
asks_for(Player, offer(Rival, nothing, Street, Price, 0), Cash - Price) :-
    unpromised_cash(Player, Cash),
    not preoccupied(Player),
    Rank = #max { Any : may_ask(Player, _, _, Any, _) },
    may_ask(Player, Rival, Street, Rank, Price),
    not outweighed(Player, Rank).
overture(Player, Offer) :- asks_for(Player, Offer, Left), Left >= 0.
overture(Player, mortgage(Property)) :-
    asks_for(Player, _, Left),
    Left < 0,
    first_pledge(Player, Property).

% With no offer out, a player holds back from an aim to save for a street that is out of reach,
% if it ranks above so many percent of that aim.
default(thrift_percent, 130).
overture(Player, done) :-
    pursues(Player, _, Rank, _),
    holds(cash(Player), Cash),
    unpromised_cash(Player, Cash),
    sought(Player, _, _, Yield, Price),
    param(thrift_percent, Percent),
    Yield * 10000 > Rank * Percent,
    cash_floor(Player, pressing, Floor),
    Price + Floor > Cash,
    not asks_for(Player, _, _).

% ---- Answering offers

% What a deed must fetch, as a percentage of its list price. A whole colour is not for sale.
default(ask_percent(completing), 950).
default(ask_percent(street), 320).
default(ask_percent(other), 200).
parts_with(Player, Item, Kind) :-
    traded(Player, accept_offer, Player, Item),
    holds(offer(Player), deal(From, _, _, _, _)),
    use_to(From, Item, Kind).
use_to(Buyer, Street, completing) :- completes(Buyer, Street).
use_to(Buyer, Street, street) :- player(Buyer), street(Street), not completes(Buyer, Street).
use_to(Buyer, Property, other) :- player(Buyer), property(Property), not street(Property).
breaks_up(Player) :- parts_with(Player, Street, _), working(Player, Street).

% What each deed in an offer adds to the bargain, or takes from it.
weighs(Player, Item, Worth) :-
    traded(Player, accept_offer, From, Item),
    From != Player,
    would_give(Player, Item, Worth).
weighs(Player, Item, -Price * Percent / 100) :-
    parts_with(Player, Item, Kind),
    param(price(Item), Price),
    param(ask_percent(Kind), Percent).

% An offer is worth a thought if it can be paid for, and is more than the list price in cash.
at_list_price(Player) :-
    holds(offer(Player), deal(_, nothing, Property, Price, _)),
    param(price(Property), Price).
thinkable(Player, Given - Asked) :-
    option(Player, accept_offer),
    holds(offer(Player), deal(_, _, _, Given, Asked)),
    not at_list_price(Player),
    not breaks_up(Player),
    unpromised_cash(Player, Cash),
    cash_floor(Player, pressing, Floor),
    Asked - Given <= #max { Cash - Floor; 0 }.

% Accept it if it comes out ahead.
likes_offer(Player) :-
    thinkable(Player, Cash),
    #sum { Worth, Item : weighs(Player, Item, Worth) } > -Cash,
    not refused(Player, accept_offer, _).
prefer(Player, accept_offer, 10000) :- option(Player, accept_offer), likes_offer(Player).

% A premium that falls short sometimes tempts a player, which keeps playouts from deadlock.
default(temptation, 3).
prefer(Player, accept_offer, Weight) :-
    option(Player, accept_offer),
    thinkable(Player, Cash),
    Cash > 0,
    param(temptation, Weight).
