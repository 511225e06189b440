% The winner of the charter pays the second highest bid, not their own.
retract(pays(_, bank, _, charter)).

% That is the highest bid of any rival.
pays(Player, bank, Second, charter) :-
    wins_charter(Player, _),
    Second = #max { Bid : does(Rival, bid(Bid)), Rival != Player }.
