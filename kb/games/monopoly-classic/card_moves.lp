% How cards move a player
%   derives  goes_forward/3, nearest/3

% Only a move forwards can pass Go.
walks_back(Player) :- walks(Player, Squares), Squares < 0.
goes_forward(Player, From, To) :- travels(Player, From, To), not walks_back(Player).

% "Nearest" means the first one ahead.
nearest(Player, Kind, (From + Distance) \ Size) :-
    sent_to_nearest(Player, Kind),
    holds(position(Player), From),
    board_size(Size),
    Distance = #min { (Any - From + Size) \ Size : square_of_kind(Kind, Any) }.

% If rent is due at the nearest utility, the dice are thrown again for it.
throws_for_rent :- sent_to_nearest(Player, utility), owes_rent(Player, _, _).
move_goes_on :- throws_for_rent.
set(phase, rolling_for_rent, utility) :- throws_for_rent.
throwing :- holds(phase, rolling_for_rent).

% The owner gets a multiple of that throw.
move_made :- holds(phase, rolling_for_rent), thrown(_).
pays(Player, Owner, Factor * Pips, rent(Utility)) :-
    holds(phase, rolling_for_rent),
    thrown(Pips),
    mover(Player),
    stands_on(Player, Utility),
    owns(Owner, Utility),
    param(nearest_factor(utility), Factor).
