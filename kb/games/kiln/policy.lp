% How to play Kiln, and how to judge a position.
%   reads    the state, option/2 and load/1
%   derives  prefer/3, worth/4 and feature/3

% Sell at a good price, or at any price on the last turn.
prefer(Player, sell, 20) :- holds(turn, Player), holds(price, Price), Price >= 4.
prefer(Player, sell, 100) :- holds(turn, Player), holds(round, Last), param(rounds, Last).

% Pay for the wood only with a stake in the kiln.
prefer(Player, fire, 8) :- holds(turn, Player), holds(in_kiln(Player), Pots), Pots >= 2.

% Throw as many pots as leave the odds good.
prefer(Player, throw(Pots), 2 * Pots) :-
    option(Player, throw(Pots)),
    load(Load),
    param(safe_load, Safe),
    Load + Pots <= Safe + 2.

% Otherwise, wait for someone else to fire it.
prefer(Player, work, 1) :- holds(turn, Player).

% A fired pot should fetch a middling price, and an unfired one half of that.
usual_price((Top + Floor) / 2) :- param(top_price, Top), param(floor_price, Floor).
worth(Player, coins, purse, Coins) :- holds(coins(Player), Coins).
worth(Player, pots, fired, Pots * Price) :- holds(on_shelf(Player), Pots), usual_price(Price).
worth(Player, pots, unfired, Pots * Price / 2) :- holds(in_kiln(Player), Pots), usual_price(Price).

% A learner sees its own purse and pots, the kiln, the market and the time.
feature(Player, coins, Coins) :- holds(coins(Player), Coins).
feature(Player, unfired, Pots) :- holds(in_kiln(Player), Pots).
feature(Player, fired, Pots) :- holds(on_shelf(Player), Pots).
feature(Player, load, Load) :- player(Player), load(Load).
feature(Player, price, Price) :- player(Player), holds(price, Price).
feature(Player, rounds_left, Rounds - Round) :-
    player(Player),
    holds(round, Round),
    param(rounds, Rounds).
