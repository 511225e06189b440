% Moving round the board, and passing Go
%   reads    rolled/1, stays_put/1, jailed/1, ignores_square/1,
%            and from the cards more of walks/2, travels/3 and goes_forward/3
%   derives  travels(Player, From, To), passes(Player, Place), lands_on(Player, Place),
%            stands_on(Player, Place)

#defined ignores_square/1.

% The salary for reaching or passing Go.
default(go_salary, 200).  range(go_salary, 0, 1000).

% Everyone starts on Go.
init(position(Player), Go) :- player(Player), starts_at(go, Go).

% The place under a player's token.
stands_on(Player, Place) :- holds(position(Player), Index), square(Index, Place).

% The mover walks as many squares as were rolled.
walks(Player, Total) :- rolled(Total), mover(Player), not stays_put(Player).

% The board is a ring.
travels(Player, From, ((From + Squares) \ Size + Size) \ Size) :-
    walks(Player, Squares),
    holds(position(Player), From),
    board_size(Size).

% The token moves, unless it is taken to jail.
set(position(Player), To, moved) :- travels(Player, _, To), not jailed(Player).

% A place is passed if it lies on the way forwards, or at its end.
passes(Player, Place) :-
    goes_forward(Player, From, To),
    starts_at(Place, Index),
    board_size(Size),
    (Index - From + Size - 1) \ Size <= (To - From + Size - 1) \ Size.

% The bank pays the salary to whoever reaches or passes Go.
pays(bank, Player, Salary, salary) :- passes(Player, go), param(go_salary, Salary).

% The square at the end of a move takes effect.
lands_on(Player, Place) :- travels(Player, _, To), square(To, Place), not ignores_square(Player).
