% The end of the game
%   reads    called_off
%   derives  terminal, goal/2, winner/1, net_worth(Player, Dollars)

#defined called_off/0.

% The game ends when one player is left.
terminal :- #count { Player : in_game(Player) } <= 1.

% It also ends if it is called off.
terminal :- called_off.

% What a street's buildings cost, with a hotel as its houses and one more.
building_value(Street, (Houses + Hotels * (Taken + 1)) * Cost) :-
    built_on(Street),
    holds(houses(Street), Houses),
    holds(hotels(Street), Hotels),
    param(houses_before_hotel, Taken),
    param(house_cost(Street), Cost).

% Net worth is cash, list prices and buildings. Mortgages are ignored.
net_worth(Player, Cash + Land + Buildings) :-
    in_game(Player),
    holds(cash(Player), Cash),
    Land = #sum { Price, Property : owns(Player, Property), param(price(Property), Price) },
    Buildings = #sum { Value, Street : owns(Player, Street), building_value(Street, Value) }.

% Players rank by net worth, then by cash, and then the earlier seat comes first.
standing(Player, (Worth, Cash, -Seat)) :-
    net_worth(Player, Worth),
    holds(cash(Player), Cash),
    param(seat(Player), Seat).
outranked(Player) :- standing(Player, Ours), standing(_, Theirs), Theirs > Ours.

% Of those still in the game, the first in rank wins.
winner(Player) :- terminal, in_game(Player), not outranked(Player).
goal(Player, 100) :- winner(Player).
goal(Player, 0) :- terminal, player(Player), not winner(Player).
