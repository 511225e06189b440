% The players and their seats
%   derives  in_game(Player), seats_ahead(Player, Other, Gap), next_player(Player, Next)

player(player_1; player_2; player_3; player_4).

% Play goes round the seats from the lowest. Each game may seat the players anew.
default(seat(player_1), 1).
default(seat(player_2), 2).
default(seat(player_3), 3).
default(seat(player_4), 4).

% Every player starts in the game, and stays until bankrupt.
init(bankrupt(Player), false) :- player(Player).
in_game(Player) :- holds(bankrupt(Player), false).

% How many seats further round the table another player sits. One's own seat is a full round on.
seats_ahead(Player, Other, (Theirs - Ours + Seats - 1) \ Seats + 1) :-
    param(seat(Player), Ours),
    param(seat(Other), Theirs),
    Seats = #count { Anyone : player(Anyone) }.

% The nearest player round the table who is still in the game.
next_player(Player, Next) :-
    player(Player),
    Nearest = #min { Gap : seats_ahead(Player, Other, Gap), in_game(Other) },
    seats_ahead(Player, Next, Nearest).
