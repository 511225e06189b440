% Auctions
%   reads    auction_opens(Property)
%   derives  bid(Amount), drop_out and close_auction; wins_auction(Player, Property)

init(lot, none).
init(standing_bid, 0).
init(high_bidder, none).
init(bidding(Player), false) :- player(Player).

% Everyone still in the game takes part, starting with the player after the mover.
set(phase, auction, auction) :- auction_opens(_).
set(lot, Property, auction) :- auction_opens(Property).
set(bidding(Player), true, auction) :- auction_opens(_), in_game(Player).
set(deciding, Next, auction) :- auction_opens(_), mover(Player), next_player(Player, Next).

% The player whose bid it is may name any amount, or drop out for good.
bidder(Player) :- holds(phase, auction), holds(deciding, Player).
open(Player, bid(Amount)) :- does(Player, bid(Amount)), bidder(Player).
option(Player, drop_out) :- bidder(Player).

% The bids that planners consider: a small raise and a large one, within the cash that the
% bidder has not promised in an offer.
default(raise(small), 10).
default(raise(large), 50).
option(Player, bid(Standing + Raise)) :-
    bidder(Player),
    holds(standing_bid, Standing),
    param(raise(_), Raise),
    holds(cash(Player), Cash),
    promised_cash(Player, Promised),
    Standing + Raise + Promised <= Cash.

% A bid must beat the standing bid.
refused(Player, bid(Amount), too_low) :-
    option(Player, bid(Amount)),
    holds(standing_bid, Standing),
    Amount <= Standing.

% A bid stands until it is beaten.
set(standing_bid, Amount, bid) :- does(_, bid(Amount)).
set(high_bidder, Player, bid) :- does(Player, bid(_)).

% Whoever drops out is not asked again.
set(bidding(Player), false, dropped_out) :- does(Player, drop_out).

% Who has just answered, who leads now, and who could still outbid them.
answers(Player) :- does(Player, (bid(_); drop_out)).
leads(Player) :- does(Player, bid(_)).
leads(Player) :- does(_, drop_out), holds(high_bidder, Player), player(Player).
challenger(Player) :-
    answers(Other),
    holds(bidding(Player), true),
    Player != Other,
    not leads(Player).

% The next challenger round the table is asked.
set(deciding, Next, next_bidder) :-
    answers(Player),
    Nearest = #min { Gap : seats_ahead(Player, Other, Gap), challenger(Other) },
    seats_ahead(Player, Next, Nearest).

% With no challenger left, the leader closes the auction. If nobody bid, the mover does.
hammer_falls :- answers(_), not challenger(_).
set(phase, sold, hammer) :- hammer_falls.
set(deciding, Player, hammer) :- hammer_falls, leads(Player).
set(deciding, Player, hammer) :- hammer_falls, not leads(_), mover(Player).
option(Player, close_auction) :- holds(phase, sold), holds(deciding, Player).

% The highest bidder wins the lot. If nobody bid, the bank keeps it.
wins_auction(Player, Property) :-
    does(Player, close_auction),
    holds(high_bidder, Player),
    holds(lot, Property).

% The winner pays the bid to the bank, and gets the deed.
pays(Player, bank, Bid, auction(Property)) :-
    wins_auction(Player, Property),
    holds(standing_bid, Bid).
acquires(Player, Property, auction) :- wins_auction(Player, Property).

% The purchase closes, and the mover's turn goes on.
set(may_buy(Player), false, auction) :- does(_, close_auction), mover(Player).
set(deciding, Player, auction) :- does(_, close_auction), mover(Player).
set(phase, after_roll, auction) :- does(_, close_auction).
set((lot; high_bidder), none, auction) :- does(_, close_auction).
set(standing_bid, 0, auction) :- does(_, close_auction).
set(bidding(Player), false, auction) :- does(_, close_auction), player(Player).
