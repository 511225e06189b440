% The payoff is a player's share of the wealth, not all or nothing.
retract(goal(_, _)).

% What each player is worth at the end. A debt counts as nothing.
final_worth(Player, Worth) :-
    terminal,
    player(Player),
    Worth = #max { Any : net_worth(Player, Any); 0 }.

% Each player gets their percentage of the total.
goal(Player, 100 * Worth / Total) :-
    final_worth(Player, Worth),
    Total = #sum { Each, Anyone : final_worth(Anyone, Each) },
    Total > 0.

% If nobody has anything, nobody gets anything.
goal(Player, 0) :- final_worth(Player, 0).
