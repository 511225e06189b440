% Cities: founding, happiness, growth and taxes
%   reads    ruling/1, harvests/1, weather/1, and more of mood/3 and crop/3
%   derives  train(settler), found(Site), build(City, Building); city(Player, City),
%            has(City, Building), happiness(City, Level), population(Player, Citizens)

default(capital(red), at(1, 2)).  default(capital(blue), at(7, 2)).
default(price(settler), 10).  range(price(settler), 0, 100).
default(price(temple), 12).   range(price(temple), 0, 100).
default(settling_reach, 2).   range(settling_reach, 1, 8).  % From a city to a new one.
default(contentment, 4).      range(contentment, 0, 10).    % The happiness of an empty city.
default(temple_joy, 2).       range(temple_joy, 0, 10).
default(granary, 10).         range(granary, 1, 50).        % The food for one more citizen.
default(city_tax, 1).         range(city_tax, 0, 10).
default(head_tax, 1).         range(head_tax, 0, 10).

% Each player starts with a capital of one citizen.
init(owner(Site), Player) :- param(capital(Player), Site).
init(size(Site), 1) :- param(capital(_), Site).
init(owner(Site), nobody) :- site(Site), not param(capital(_), Site).
init(size(Site), 0) :- site(Site), not param(capital(_), Site).
init(food(Site), 0) :- site(Site).
init(built(Site, Building), false) :- site(Site), building(Building).
init(settlers(Player), 0) :- player(Player).

city(Player, City) :- holds(owner(City), Player), player(Player).
population(Player, Citizens) :-
    player(Player),
    Citizens = #sum { Size, City : city(Player, City), holds(size(City), Size) }.

% Units are trained for gold, by a player who still has a city.
unit(settler).
option(Player, train(Unit)) :- ruling(Player), unit(Unit), city(Player, _).
cost(train(Unit), Price) :- unit(Unit), param(price(Unit), Price).
add(settlers(Player), 1, trained) :- does(Player, train(settler)).

% A free site may be settled if it is within reach of one of the player's cities.
open_site(Player, Site) :-
    city(Player, City), distance(City, Site, Steps), param(settling_reach, Reach), Steps <= Reach,
    holds(owner(Site), nobody).
option(Player, found(Site)) :- ruling(Player), open_site(Player, Site).

% That takes a settler, who becomes the first citizen.
refused(Player, found(Site), no_settler) :-
    option(Player, found(Site)), holds(settlers(Player), Settlers), Settlers < 1.
add(settlers(Player), -1, settled) :- does(Player, found(_)).
set(owner(Site), Player, founded) :- does(Player, found(Site)).
add(size(Site), 1, founded) :- does(_, found(Site)).

% A city may have one building of each kind.
building(temple).
has(City, Building) :- holds(built(City, Building), true).
option(Player, build(City, Building)) :-
    ruling(Player), city(Player, City), building(Building), not has(City, Building).
cost(build(Site, Building), Price) :- site(Site), building(Building), param(price(Building), Price).
set(built(City, Building), true, built) :- does(_, build(City, Building)).

% Citizens are content by nature, each one adds to the crowding, and a temple cheers them.
mood(City, nature, Level) :- city(_, City), param(contentment, Level).
mood(City, crowding, -Size) :- city(_, City), holds(size(City), Size).
mood(City, temple, Joy) :- has(City, temple), param(temple_joy, Joy).

% Happiness is the sum of a city's moods.
happiness(City, Level) :- city(_, City), Level = #sum { Amount, Why : mood(City, Why, Amount) }.

% A city's crop is as large as its happiness, and a river adds one.
crop(City, labour, Level) :- happiness(City, Level).
crop(City, river, 1) :- city(_, City), terrain(City, river).

% A city that is happy at all stores its crop, and what the weather adds.
stores(City) :- harvests(Player), city(Player, City), happiness(City, Level), Level > 0.
add(food(City), Food, crop(Why)) :- stores(City), crop(City, Why, Food).
add(food(City), Food, weather) :- stores(City), weather(Food).

% At a harvest, a full granary is eaten and the city gains a citizen.
grows(City) :-
    harvests(Player), city(Player, City),
    holds(food(City), Food), param(granary, Full), Food >= Full.
add(size(City), 1, growth) :- grows(City).
add(food(City), -Full, eaten) :- grows(City), param(granary, Full).

% Each city pays a tax, and so does each citizen.
income(Player, tax(City), Base + Size * Each) :-
    city(Player, City), holds(size(City), Size), param(city_tax, Base), param(head_tax, Each).
