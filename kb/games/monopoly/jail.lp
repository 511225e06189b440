% Going to jail, and buying a way out
%   reads    lands_on/2, and more of jailed/1 and released/2
%   derives  pay_jail_fine and use_jail_card; in_jail/1, jailed/1, spends_jail_card(Player, Deck)

% The fine for leaving jail.
default(jail_fine, 50).  range(jail_fine, 0, 1000).

init(in_jail(Player), false) :- player(Player).
init(jail_card(Player, Deck), false) :- player(Player), deck(Deck).

% A player is in jail, and not just visiting.
in_jail(Player) :- holds(in_jail(Player), true).

% Landing on Go to Jail means jail.
jailed(Player) :- lands_on(Player, go_to_jail).

% The token goes straight there, and no salary is paid for the way.
set(position(Player), Jail, jailed) :- jailed(Player), starts_at(jail, Jail).
set(in_jail(Player), true, jailed) :- jailed(Player).

% Before rolling, a player in jail may pay the fine or use a card.
option(Player, (pay_jail_fine; use_jail_card)) :-
    holds(phase, before_roll),
    mover(Player),
    in_jail(Player).

% The fine goes to the bank.
cost(pay_jail_fine, Fine) :- param(jail_fine, Fine).

% Using a card takes having one.
refused(Player, use_jail_card, no_card) :-
    option(Player, use_jail_card),
    not holds(jail_card(Player, _), true).

% The Chance card is spent first.
spends_jail_card(Player, chance) :-
    does(Player, use_jail_card),
    holds(jail_card(Player, chance), true).
spends_jail_card(Player, community_chest) :-
    does(Player, use_jail_card),
    holds(jail_card(Player, chance), false).

% A spent card goes back to its deck.
set(jail_card(Player, Deck), false, spent) :- spends_jail_card(Player, Deck).

% Either way the player is free, and rolls as usual.
released(Player, fine) :- does(Player, pay_jail_fine).
released(Player, card) :- does(Player, use_jail_card).
set(in_jail(Player), false, Why) :- released(Player, Why).
