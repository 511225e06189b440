% Workers and roads
%   reads    ruling/1, harvests/1, city/2
%   derives  train(worker), connect(City, Tile); joined(City, Tile)

default(price(worker), 6).  range(price(worker), 0, 100).
default(road_price, 3).     range(road_price, 0, 30).  % For each tile of its length.
default(road_reach, 3).     range(road_reach, 1, 8).   % The longest road.
default(road_trade, 1).     range(road_trade, 0, 10).  % What a road between cities earns.

route(Site, Tile, Steps) :-
    site(Site), distance(Site, Tile, Steps), Steps > 0, param(road_reach, Reach), Steps <= Reach.

init(road(Site, Tile), false) :- route(Site, Tile, _).
init((workers(Player); busy(Player)), 0) :- player(Player).

unit(worker).
add(workers(Player), 1, trained) :- does(Player, train(worker)).

% A road joins its two ends.
joined(Site, Tile) :- holds(road(Site, Tile), true).
joined(Tile, Site) :- holds(road(Site, Tile), true), site(Tile).

% A road runs from one of the player's cities to a tile nearby, and is paid for by its length.
option(Player, connect(City, Tile)) :-
    ruling(Player), city(Player, City), route(City, Tile, _), not joined(City, Tile).
cost(connect(Site, Tile), Steps * Price) :- route(Site, Tile, Steps), param(road_price, Price).
set(road(City, Tile), true, built) :- does(_, connect(City, Tile)).

% It takes a worker.
refused(Player, connect(City, Tile), no_worker) :-
    option(Player, connect(City, Tile)), holds(workers(Player), Workers), Workers < 1.

% Each worker builds one road a turn.
refused(Player, connect(City, Tile), workers_busy) :-
    option(Player, connect(City, Tile)),
    holds(workers(Player), Workers), holds(busy(Player), Busy), Busy > 0, Busy >= Workers.
add(busy(Player), 1, working) :- does(Player, connect(_, _)).
set(busy(Player), 0, rested) :- does(Player, end_turn).

% A road between two of a player's cities brings trade.
income(Player, trade(City, Other), Gold) :-
    city(Player, City), joined(City, Other), city(Player, Other), City < Other,
    param(road_trade, Gold).
