% Monopoly as people commonly play it: an overlay that replaces prefer/3
%   reads    the game's options and costs, and listed_swap/2
%   derives  prefer(Player, Action, Weight), and the offers that such a player makes
%
% Lay it over the game and below any novelty, and draw each action by its weight.

% Everyone plays by custom, unless a later overlay retracts that for some.
by_custom(Player) :- player(Player).
retract(prefer(Player, _, _)) :- by_custom(Player).
acting(Player) :- holds(deciding, Player), by_custom(Player).

% Keep some cash in hand.
default(custom_reserve, 150).
pocket_money(Player, Cash - Promised - Reserve) :-
    acting(Player),
    holds(cash(Player), Cash),
    promised_cash(Player, Promised),
    param(custom_reserve, Reserve).
can_spare(Player, Action) :-
    pocket_money(Player, Spare),
    option(Player, Action),
    cost(Action, Cost),
    Cost <= Spare.

% With nothing better to do, move on.
prefer(Player, (done; end_turn; drop_out), 10) :- acting(Player).
prefer(Player, decline(Property), 10) :- acting(Player), on_sale(Player, Property).

% ---- Buying

% A street is the last that someone needs for a colour.
finishes_colour(Player, Street) :-
    owns(Player, Own),
    neighbour(Own, Street),
    owns(Player, Other) : neighbour(Street, Other).

% Buy what can be spared. Dip into the reserve to finish a colour, or to spoil a rival's.
prefer(Player, buy(Property), 10000) :- can_spare(Player, buy(Property)).
prefer(Player, buy(Street), 10000) :-
    acting(Player),
    on_sale(Player, Street),
    finishes_colour(_, Street).

% Bid up to the list price, or half as much again for the last street of anyone's colour.
bid_ceiling(Price) :- holds(lot, Property), param(price(Property), Price).
bid_ceiling(Price * 3 / 2) :-
    holds(lot, Street),
    finishes_colour(_, Street),
    param(price(Street), Price).
prefer(Player, bid(Amount), 10000) :-
    pocket_money(Player, Spare),
    option(Player, bid(Amount)),
    bid_ceiling(Ceiling),
    Amount <= Ceiling,
    Amount <= Spare.

% ---- Building

% Think of building wherever one holds more than one street of a colour.
building_plot(Player, Street) :- owns(Player, Street), paired(Street), not has_hotel(Street).
builder(Player, Street) :- managing(Player), acting(Player), building_plot(Player, Street).

% Build up to three houses a street before going further anywhere.
prefer(Player, build_house(Street), 1000000) :-
    builder(Player, Street),
    can_spare(Player, build_house(Street)),
    holds(houses(Street), Houses),
    Houses < 3.
prefer(Player, build_house(Street), 10000) :-
    builder(Player, Street),
    can_spare(Player, build_house(Street)).

% Hotels wait until there is cash for one on every street of the colour that lacks it.
prefer(Player, build_hotel(Street), 10000) :-
    builder(Player, Street),
    full_of_houses(Street),
    colour(Street, Colour),
    pocket_money(Player, Spare),
    Spare >= #sum {
        Cost, Any : colour(Any, Colour), not has_hotel(Any), cost(build_hotel(Any), Cost)
    }.

% Lift mortgages out of spare cash, those in a whole colour first.
prefer(Player, lift_mortgage(Property), 1000) :- can_spare(Player, lift_mortgage(Property)).
prefer(Player, lift_mortgage(Street), 1000000) :-
    can_spare(Player, lift_mortgage(Street)),
    finishes_colour(Player, Street).

% ---- Jail

% Leave jail until a rival has built, and stay there afterwards.
built_against(Player) :- built_on(Street), owns(Rival, Street), player(Player), Rival != Player.
prefer(Player, use_jail_card, 1000000) :-
    acting(Player),
    in_jail(Player),
    not built_against(Player).
prefer(Player, pay_jail_fine, 10000) :- can_spare(Player, pay_jail_fine), not built_against(Player).

% ---- Trading

% What a seller asks, as a percentage of list price: more if it finishes the buyer's colour.
default(custom_ask_percent, 150).
default(custom_key_ask_percent, 250).
asking_price(Buyer, Street, Price * Percent / 100) :-
    finishes_colour(Buyer, Street),
    param(price(Street), Price),
    param(custom_key_ask_percent, Percent).
asking_price(Buyer, Property, Price * Percent / 100) :-
    player(Buyer),
    param(price(Property), Price),
    not finishes_colour(Buyer, Property),
    param(custom_ask_percent, Percent).

% A street is held together with another of its colour.
paired(Street) :- owns(Player, Street), neighbour(Street, Other), owns(Player, Other).

% On one's own turn, offer that price for a lone street of a colour in which one has a share.
default(custom_offer_weight, 10).
custom_offer(Player, offer(Rival, nothing, Street, Price, 0)) :-
    mover(Player),
    managing(Player),
    pocket_money(Player, Spare),
    not offer_out(Player),
    owns(Player, Own),
    neighbour(Own, Street),
    owns(Rival, Street),
    Rival != Player,
    not paired(Street),
    asking_price(Player, Street, Price),
    Price <= Spare.
option(Player, Offer) :- custom_offer(Player, Offer).
prefer(Player, Offer, Weight) :- custom_offer(Player, Offer), param(custom_offer_weight, Weight).

% Propose a swap that finishes a colour for both.
prefer(Player, Swap, 30) :- acting(Player), mover(Player), listed_swap(Player, Swap).

% One offer at a time.
offer_out(Player) :- holds(offer(_), deal(Player, _, _, _, _)).

% What comes in counts at list price, or at the asking price if it finishes one's colour.
custom_gain(Player, Item, Price) :-
    traded(Player, accept_offer, From, Item),
    From != Player,
    not finishes_colour(Player, Item),
    param(price(Item), Price).
custom_gain(Player, Item, Price) :-
    traded(Player, accept_offer, From, Item),
    From != Player,
    finishes_colour(Player, Item),
    asking_price(Player, Item, Price).

% What goes out counts at the asking price.
custom_gain(Player, Item, -Price) :-
    holds(offer(Player), deal(From, _, _, _, _)),
    traded(Player, accept_offer, Player, Item),
    asking_price(From, Item, Price).

% Accept an offer that comes out even or better and can be paid for. Never break up a colour.
breaks_colour(Player) :-
    traded(Player, accept_offer, Player, Street),
    finishes_colour(Player, Street).
prefer(Player, accept_offer, 10000000) :-
    pocket_money(Player, Spare),
    holds(offer(Player), deal(_, _, _, Given, Asked)),
    Asked <= #max { Spare + Given; 0 },
    not breaks_colour(Player),
    #sum { Gain, Item : custom_gain(Player, Item, Gain) } >= Asked - Given.

% ---- Debt

% Mortgage odd deeds, then those of a whole colour, and only then sell buildings.
debtor(Player) :- acting(Player), settling(Player), in_debt(Player).
prefer(Player, mortgage(Property), 1000000) :-
    debtor(Player),
    owns(Player, Property),
    not finishes_colour(Player, Property).
prefer(Player, mortgage(Property), 1000) :- debtor(Player), owns(Player, Property).
prefer(Player, (sell_house(Street); sell_hotel(Street)), 1) :-
    debtor(Player),
    owns(Player, Street),
    built_on(Street).

% ---- Anything new

% Now and then, try an action that the usual game does not have, if its cost can be spared.
customary(done; end_turn; drop_out; close_auction; go_bankrupt; accept_offer).
customary(pay_jail_fine; use_jail_card).
customary(
    buy(Property); decline(Property); auction_off(Property); sell(Property);
    mortgage(Property); lift_mortgage(Property);
    build_house(Property); build_hotel(Property); sell_house(Property); sell_hotel(Property)
) :- property(Property).
haggling(bid(Amount)) :- option(_, bid(Amount)).
haggling(offer(To, Give, Take, GiveCash, TakeCash)) :-
    option(_, offer(To, Give, Take, GiveCash, TakeCash)).
default(custom_whim, 3).
unfamiliar(Player, Action, Weight) :-
    acting(Player),
    param(custom_whim, Weight),
    Weight > 0,
    option(Player, Action),
    not customary(Action),
    not haggling(Action).
prefer(Player, Action, Weight) :- unfamiliar(Player, Action, Weight), not cost(Action, _).
prefer(Player, Action, Weight) :- unfamiliar(Player, Action, Weight), can_spare(Player, Action).
