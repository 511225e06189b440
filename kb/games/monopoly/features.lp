% What a player looks at before deciding, for those who learn from their play
%   reads    the state, and the game's own prices, costs and rents
%   derives  feature(Player, Name, Value)
%
% A feature that does not apply, such as the price when nothing is for sale, is absent.
% None reads option/2, so that a learned policy may list a bid that it works out from them.

looks(Player) :- holds(deciding, Player), player(Player).

% ---- The player's own position

feature(Player, cash, Cash) :- looks(Player), holds(cash(Player), Cash).
feature(Player, phase, Phase) :- looks(Player), holds(phase, Phase).
feature(Player, in_jail, true) :- looks(Player), in_jail(Player).
feature(Player, deeds, Deeds) :- looks(Player), Deeds = #count { Any : owns(Player, Any) }.
feature(Player, whole_colours, Colours) :-
    looks(Player),
    Colours = #count { Colour : has_group(Player, Colour) }.
feature(Player, mortgages, Count) :-
    looks(Player),
    Count = #count { Property : owns(Player, Property), mortgaged(Property) }.

% What the bank would lend them.
feature(Player, credit, Loans) :-
    looks(Player),
    Loans = #sum {
        Loan, Property :
            owns(Player, Property),
            not mortgaged(Property),
            not built_on(Property),
            proceeds(mortgage(Property), Loan)
    }.

% ---- The table

feature(Player, rivals, Rivals) :- looks(Player), rival_count(Rivals).
feature(Player, unsold_deeds, Deeds) :-
    looks(Player),
    Deeds = #count { Property : holds(owner(Property), bank) }.
feature(Player, highest_rent, Rent) :- looks(Player), danger(Player, Rent).
feature(Player, houses_left, Houses) :- looks(Player), holds(houses_left, Houses).
feature(Player, hotels_left, Hotels) :- looks(Player), holds(hotels_left, Hotels).

% ---- Each of their deeds

feature(Player, price(Property), Price) :-
    looks(Player),
    owns(Player, Property),
    param(price(Property), Price).
feature(Player, house_cost(Street), Cost) :-
    looks(Player),
    owns(Player, Street),
    whole_with(Player, Street),
    cost(build_house(Street), Cost).
feature(Player, in_whole_colour(Street), true) :-
    looks(Player),
    owns(Player, Street),
    whole_with(Player, Street).

% With this street, a player has all of its colour.
whole_with(Player, Street) :-
    owns(Player, Own),
    neighbour(Own, Street),
    owns(Player, Other) : neighbour(Street, Other).

% ---- The deed that is on sale, or under the hammer

at_stake(Player, Property) :- on_sale(Player, Property).
at_stake(Player, Property) :- bidder(Player), holds(lot, Property).
stake_price(Player, Price) :- at_stake(Player, Property), param(price(Property), Price).
feature(Player, list_price, Price) :- stake_price(Player, Price).
feature(Player, cash_after_purchase, Cash - Price) :-
    stake_price(Player, Price),
    holds(cash(Player), Cash).
feature(Player, on_sale, street) :- at_stake(Player, Property), street(Property).
feature(Player, on_sale, railroad) :- at_stake(Player, Property), railroad(Property).
feature(Player, on_sale, utility) :- at_stake(Player, Property), utility(Property).
feature(Player, sale_completes_colour, true) :- at_stake(Player, Street), whole_with(Player, Street).
feature(Player, sale_blocks_rival, true) :-
    at_stake(Player, Street),
    whole_with(Rival, Street),
    Rival != Player.
feature(Player, standing_bid, Bid) :- bidder(Player), holds(standing_bid, Bid).
feature(Player, bid_percent_of_price, 100 * Bid / Price) :-
    bidder(Player),
    holds(standing_bid, Bid),
    stake_price(Player, Price),
    Price > 0.

% ---- The offer that waits for them

proposer(Player, From) :- looks(Player), holds(offer(Player), deal(From, _, _, _, _)).
would_get(Player, Goods) :- looks(Player), holds(offer(Player), deal(_, Goods, _, _, _)).
would_get(Player, (Item; More)) :- would_get(Player, and(Item, More)).
would_lose(Player, Goods) :- looks(Player), holds(offer(Player), deal(_, _, Goods, _, _)).
would_lose(Player, (Item; More)) :- would_lose(Player, and(Item, More)).

% What each side puts in: cash, and deeds at their list prices.
offer_terms(Player, CashIn, DeedsIn, CashOut, DeedsOut) :-
    looks(Player),
    holds(offer(Player), deal(_, _, _, CashIn, CashOut)),
    DeedsIn = #sum { Price, Item : would_get(Player, Item), param(price(Item), Price) },
    DeedsOut = #sum { Price, Item : would_lose(Player, Item), param(price(Item), Price) }.
feature(Player, offer_cash, In - Out) :- offer_terms(Player, In, _, Out, _).
feature(Player, offer_deeds_in, Price) :- offer_terms(Player, _, Price, _, _).
feature(Player, offer_deeds_out, Price) :- offer_terms(Player, _, _, _, Price).
feature(Player, offer_profit, CashIn + DeedsIn - CashOut - DeedsOut) :-
    offer_terms(Player, CashIn, DeedsIn, CashOut, DeedsOut).
feature(Player, cash_after_offer, Cash + In - Out) :-
    offer_terms(Player, In, _, Out, _),
    holds(cash(Player), Cash).

% What the deal does to the colours, and whether a deed in it comes with a debt.
feature(Player, offer_completes_colour, true) :- would_get(Player, Item), whole_with(Player, Item).
feature(Player, offer_breaks_colour, true) :- would_lose(Player, Item), whole_with(Player, Item).
feature(Player, offer_completes_rival, true) :-
    proposer(Player, From),
    would_lose(Player, Item),
    whole_with(From, Item).
feature(Player, offer_brings_mortgage, true) :- would_get(Player, Item), mortgaged(Item).
feature(Player, offer_sheds_mortgage, true) :- would_lose(Player, Item), mortgaged(Item).
