% A turn
%
% The mover sees to their affairs (before_roll), and then each other player does
% (out_of_turn). The dice are thrown (rolling), and perhaps a card is drawn
% (drawing). The mover settles any purchase and any debt, and ends the turn
% (after_roll). An auction interrupts that last phase (auction, sold).
%
%   reads    move_made, move_goes_on, goes_again
%   derives  mover/1, managing/1, settling/1, may_raise_cash/1, turn_ends

#defined goes_again/0.

% The player in the first seat starts.
init((turn; deciding), Player) :- param(seat(Player), 1).
init(phase, before_roll).

% The player whose turn it is.
mover(Player) :- holds(turn, Player).

% Before the dice, each player in turn may build, trade and lift mortgages.
managing(Player) :- holds(deciding, Player), holds(phase, (before_roll; out_of_turn)).

% After the dice, only the mover acts.
settling(Player) :- holds(phase, after_roll), mover(Player).

% Mortgaging and selling are possible both before and after the dice.
may_raise_cash(Player) :- managing(Player).
may_raise_cash(Player) :- settling(Player).

% A player who is done gives the floor to the next.
option(Player, done) :- managing(Player).
takes_floor(Next) :- does(Player, done), next_player(Player, Next).
set(deciding, Next, floor) :- takes_floor(Next).
set(phase, out_of_turn, floor) :- takes_floor(Next), not mover(Next).

% When the floor comes back to the mover, the dice are thrown.
set(phase, rolling, floor) :- takes_floor(Next), mover(Next).

% Once the dice and any card have had their effect, the mover settles up.
set(phase, after_roll, moved) :- move_made, not move_goes_on.

% The mover ends the turn.
option(Player, end_turn) :- settling(Player).
turn_ends :- does(_, end_turn).

% The next turn goes to the next player, unless the mover has earned another.
starts_turn(Next) :- turn_ends, not goes_again, mover(Player), next_player(Player, Next).
starts_turn(Player) :- turn_ends, goes_again, mover(Player).
set((turn; deciding), Player, new_turn) :- starts_turn(Player).
set(phase, before_roll, new_turn) :- turn_ends.
