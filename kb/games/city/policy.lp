% The opponent: a ruler who does a little of everything, and what a position is worth
%   derives  prefer(Player, Action, Weight), worth(Player, Term, Why, Amount)

default(war_round, 14).  range(war_round, 0, 100).  % When the opponent starts to arm.
arming :- holds(round, Round), param(war_round, First), Round >= First.

prefer(Player, end_turn, 2) :- ruling(Player).

% Settle while there is room.
prefer(Player, found(Site), 100) :- open_site(Player, Site).
prefer(Player, train(settler), 20) :- open_site(Player, _), holds(settlers(Player), 0), not arming.

% Cheer up crowded cities, and join neighbours by road.
prefer(Player, build(City, temple), 1) :- city(Player, City), happiness(City, Level), Level < 2.
prefer(Player, train(worker), 1) :- holds(workers(Player), 0), population(Player, Many), Many > 3.
prefer(Player, connect(City, Other), 1) :- city(Player, City), city(Player, Other).

% Later, learn to work iron, raise an army, and attack with the odds.
prefer(Player, research, 3) :- ruling(Player), arming, not knows(Player, iron).
prefer(Player, train(soldier), 3) :- ruling(Player), arming.
prefer(Player, attack(City), 20) :-
    option(Player, attack(City)), strength(Player, Ours), defence(City, Theirs), Ours > Theirs.

% A citizen is worth twenty gold. Gold and soldiers count while there is time to use them.
worth(Player, assets, citizens, 20 * Citizens) :- population(Player, Citizens).
worth(Player, short_term, gold, Gold) :- holds(gold(Player), Gold), not terminal.
worth(Player, short_term, army, 4 * Strength) :- strength(Player, Strength), not terminal.
worth(Player, long_term, happiness(City), 10 * Level) :-
    city(Player, City), happiness(City, Level), not terminal.
worth_rival(Player, Rival) :- rival(Player, Rival).
