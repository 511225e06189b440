% Harbour: buy goods where they are made, sell them elsewhere, and bid for the harbour charter.

player(ada; ben; cleo).
follows(ada, ben; ben, cleo; cleo, ada).
makes(northport, timber; eastport, wool; southport, spice).
port(Port) :- makes(Port, _).
good(Good) :- makes(_, Good).

default(purse, 20).         range(purse, 0, 100).        % The coins that a trader starts with.
default(list_price(timber), 3).  default(list_price(wool), 5).  default(list_price(spice), 8).
range(list_price(Good), 1, 30) :- good(Good).            % What a crate costs at first.
default(price_step, 1).     range(price_step, 0, 5).     % How far one crate moves the market.
default(lowest_price, 2).   range(lowest_price, 0, 10).  % No sale lowers a price this low.
default(markup, 5).         range(markup, 0, 20).        % What a buyer adds to the market price.
default(hold_size, 3).      range(hold_size, 1, 10).     % The crates that a ship carries.
default(wage, 2).           range(wage, 0, 20).          % A turn's pay on the docks.
default(dues, 2).           range(dues, 0, 20).          % The charge for entering a port.
default(storm_face, 1).     range(storm_face, 0, 5).     % The highest roll that means a storm.
default(charter_term, 3).   range(charter_term, 1, 10).  % The rounds between two auctions.
default(highest_bid, 6).    range(highest_bid, 1, 20).   % The most that anyone may bid.
default(rounds, 18).        range(rounds, 1, 60).        % The length of the game.
default(weight(1..6), 1).   range(weight(1..6), 0, 10).  % The die is fair.

init(coins(Player), Purse) :- player(Player), param(purse, Purse).
init(crates(Player, Good), 0) :- player(Player), good(Good).
init(price(Good), Price) :- param(list_price(Good), Price).
init(berth(ada), northport).  init(berth(ben), eastport).  init(berth(cleo), southport).
init(round, 1).  init(turn, ada).  init(phase, trading).  init(course, none).  init(charter, none).

% Whose turn it is, what a port makes for those who lie there, and how full each ship is.
trading(Player) :- holds(turn, Player), holds(phase, trading).
local(Player, Good) :- holds(berth(Player), Port), makes(Port, Good).
carries(Player, Good) :- holds(crates(Player, Good), Crates), Crates > 0.
load(Player, Load) :-
    player(Player),
    Load = #sum { Crates, Good : holds(crates(Player, Good), Crates) }.

% On your turn, buy and sell as often as you like. Then sail, or work on the docks.
option(Player, (buy(Good); sell(Good))) :- trading(Player), good(Good).
option(Player, sail(Port)) :- trading(Player), port(Port), not holds(berth(Player), Port).
option(Player, work) :- trading(Player).

% Coins pass between the traders and the bank. Only dues can leave a trader in debt.
add(coins(From), -Amount, paid(To, Why)) :- pays(From, To, Amount, Why), player(From).
add(coins(To), Amount, received(From, Why)) :- pays(From, To, Amount, Why), player(To).

% A good is bought where it is made, by a trader who has the coins and the room.
refused(Player, buy(Good), not_made_here) :- option(Player, buy(Good)), not local(Player, Good).
refused(Player, buy(Good), cannot_afford) :-
    option(Player, buy(Good)), holds(price(Good), Cost), holds(coins(Player), Coins), Coins < Cost.
refused(Player, buy(Good), hold_full) :-
    option(Player, buy(Good)), load(Player, Load), param(hold_size, Size), Load >= Size.

% The crate costs the market price, which then rises.
add(crates(Player, Good), 1, bought) :- does(Player, buy(Good)).
pays(Player, bank, Price, purchase) :- does(Player, buy(Good)), holds(price(Good), Price).
add(price(Good), Step, demand) :- does(_, buy(Good)), param(price_step, Step).

% A crate on board may be sold in any port but the one that makes it.
refused(Player, sell(Good), no_crate) :- option(Player, sell(Good)), not carries(Player, Good).
refused(Player, sell(Good), made_here) :- option(Player, sell(Good)), local(Player, Good).

% It fetches the market price and the markup. The price then falls, unless it is low already.
add(crates(Player, Good), -1, sold) :- does(Player, sell(Good)).
pays(bank, Player, Price + Markup, sale) :-
    does(Player, sell(Good)), holds(price(Good), Price), param(markup, Markup).
add(price(Good), -Step, supply) :-
    does(_, sell(Good)), param(price_step, Step),
    holds(price(Good), Price), param(lowest_price, Lowest), Price > Lowest.

% Work on the docks earns a wage.
pays(bank, Player, Wage, wage) :- does(Player, work), param(wage, Wage).

% A trader who sails names a port and rolls the die for the weather.
set(course, Port, cast_off) :- does(_, sail(Port)).
set(phase, sailing, cast_off) :- does(_, sail(_)).
chance(wind(Pips), Weight) :- holds(phase, sailing), param(weight(Pips), Weight).
rolls(Player, Pips) :- does(chance, wind(Pips)), holds(turn, Player).
set(course, none, voyage_over) :- rolls(_, _).

% A storm drives the ship back, and one crate of each good on board is lost.
storm(Player) :- rolls(Player, Pips), param(storm_face, Face), Pips <= Face.
add(crates(Player, Good), -1, overboard) :- storm(Player), carries(Player, Good).

% In any other weather the ship arrives, and pays dues to a rival who holds the charter.
arrives(Player, Port) :- rolls(Player, _), holds(course, Port), not storm(Player).
set(berth(Player), Port, arrived) :- arrives(Player, Port).
pays(Player, Holder, Dues, dues) :-
    arrives(Player, _), holds(charter, Holder), player(Holder), Holder != Player, param(dues, Dues).

% Work or a voyage ends the turn, and the round is over when Cleo has played.
ends_turn(Player) :- does(Player, work).
ends_turn(Player) :- rolls(Player, _).
set(turn, Next, new_turn) :- ends_turn(Player), follows(Player, Next).
add(round, 1, new_round) :- ends_turn(cleo).

% Every few rounds the charter is auctioned before play goes on.
auction_opens :- ends_turn(cleo), holds(round, Round), param(charter_term, Term), Round \ Term = 0.
set(phase, bidding, auction) :- auction_opens.
set(phase, trading, new_turn) :- ends_turn(_), not auction_opens.
set(phase, trading, auction) :- does(_, bid(_)).

% Everyone makes a sealed bid, of nothing or of coins that they have.
option(Player, bid(0..Most)) :- holds(phase, bidding), player(Player), param(highest_bid, Most).
refused(Player, bid(Bid), cannot_afford) :-
    option(Player, bid(Bid)), Bid > 0, holds(coins(Player), Coins), Coins < Bid.

% The one highest bidder pays and takes the charter. After a tie, nobody holds it.
matched(Player) :- does(Player, bid(Bid)), does(Rival, bid(Other)), Rival != Player, Other >= Bid.
wins_charter(Player, Bid) :- does(Player, bid(Bid)), not matched(Player).
pays(Player, bank, Bid, charter) :- wins_charter(Player, Bid).
set(charter, Player, won) :- wins_charter(Player, _).
set(charter, none, tie) :- does(_, bid(_)), not wins_charter(_, _).

% After the last round, whoever has the most coins wins. Cargo counts for nothing.
terminal :- holds(round, Round), param(rounds, Last), Round > Last.
trails(Player) :- holds(coins(Player), Ours), holds(coins(_), Theirs), Theirs > Ours.
goal(Player, 100) :- terminal, player(Player), not trails(Player).
goal(Player, 0) :- terminal, trails(Player).
