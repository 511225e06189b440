% GNOME-p3's jail, where it departs from the official rules
%   derives  stays_put/1

% A player who rolls while in jail loses that move, whatever the dice show.
stays_put(Player) :- in_jail(Player).

% They are then released for nothing.
released(Player, time_served) :- rolled(_), mover(Player), in_jail(Player).
