% Serving time
%   derives  stays_put/1, and more of released/2

% The most turns that a player can spend in jail.
default(jail_turns, 3).  range(jail_turns, 1, 10).

init(turns_served(Player), 0) :- player(Player).

% A player in jail rolls for their freedom.
rolls_in_jail(Player) :- rolled(_), mover(Player), in_jail(Player).

% Doubles set them free, and they move by that roll.
leaves_jail(Player, doubles) :- rolls_in_jail(Player), rolled_doubles.

% After the last try they must pay the fine, and they move by that roll.
leaves_jail(Player, time_served) :-
    rolls_in_jail(Player),
    not rolled_doubles,
    holds(turns_served(Player), Served),
    param(jail_turns, Most),
    Served + 1 >= Most.
pays(Player, bank, Fine, jail_fine) :- leaves_jail(Player, time_served), param(jail_fine, Fine).

% They are free, unless that very move takes them back to jail.
released(Player, Why) :- leaves_jail(Player, Why), not jailed(Player).

% Otherwise they stay, and one more turn is served.
stays_put(Player) :- rolls_in_jail(Player), not leaves_jail(Player, _).
add(turns_served(Player), 1, served) :- rolls_in_jail(Player), not leaves_jail(Player, _).

% Each sentence starts from nothing.
set(turns_served(Player), 0, jailed) :- jailed(Player).
