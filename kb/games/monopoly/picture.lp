% How reports draw the board. No rule of play reads any of this.
%   reads    square(Index, Place), colour(Street, Colour),
%            owns(Player, Property), in_game(Player)
%   derives  the board_ predicates

% The squares go round a ring, each with its place's name and colour.
board_ring(Index, Index) :- square(Index, _).
board_label(Index, Place) :- square(Index, Place).
board_colour(Index, Colour) :- square(Index, Street), colour(Street, Colour).

% Each player who is still in the game has a token.
board_piece(Index, Player) :- holds(position(Player), Index), in_game(Player).

% A property shows its owner, its buildings and its mortgage.
board_owner(Index, Player) :- square(Index, Property), owns(Player, Property).
board_note(Index, houses(Count)) :- square(Index, Street), holds(houses(Street), Count), Count > 0.
board_note(Index, hotels(Count)) :- square(Index, Street), holds(hotels(Street), Count), Count > 0.
board_note(Index, mortgaged) :- square(Index, Property), holds(mortgaged(Property), true).

% The key has each player's cash, and says who is in jail or out of the game.
board_note(Player, cash(Cash)) :- holds(cash(Player), Cash), in_game(Player).
board_note(Player, in_jail) :- holds(in_jail(Player), true), in_game(Player).
board_note(Player, bankrupt) :- holds(bankrupt(Player), true).
