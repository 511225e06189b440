% What a bankrupt player's creditor gets
%   derives  heir/2, auction_off(Property)

% The creditor is whoever the player's cash ran out on: the one player paid, or else the bank.
init(creditor(Player), bank) :- player(Player).
solvent_payer(Player) :- pays(Player, _, _, _), player(Player), not in_debt(Player).
sole_payee(Player, Payee) :-
    pays(Player, Payee, _, _),
    player(Payee),
    #count { Any : pays(Player, Any, _, _), player(Any) } = 1.
set(creditor(Player), Payee, paid) :- solvent_payer(Player), sole_payee(Player, Payee).
set(creditor(Player), bank, paid) :- solvent_payer(Player), not sole_payee(Player, _).

% A player in debt must first sell every building and mortgage everything.
refused(Player, go_bankrupt, can_still_mortgage(Property)) :-
    option(Player, go_bankrupt),
    owns(Player, Property),
    not mortgaged(Property).

% What is left goes to the creditor, or to the bank if the creditor has left the game.
heir(Player, Creditor) :- holds(creditor(Player), Creditor), in_game(Creditor).
heir(Player, bank) :- holds(creditor(Player), Creditor), not in_game(Creditor).

% The creditor never gets the part of the debt that could not be paid.
add(cash(Heir), Shortfall, unpaid(Player)) :-
    goes_bankrupt(Player),
    heir(Player, Heir),
    holds(cash(Player), Shortfall).

% A creditor gets the jail cards too.
set(jail_card(Heir, Deck), true, bankrupt) :-
    goes_bankrupt(Player),
    heir(Player, Heir),
    player(Heir),
    holds(jail_card(Player, Deck), true).

% The bank auctions what it gets, a property at a time, before the turn ends.
init(repossessed(Property), false) :- property(Property).
set(repossessed(Property), true, bankrupt) :- acquires(bank, Property, bankrupt).
option(Player, auction_off(Property)) :- settling(Player), holds(repossessed(Property), true).
refused(Player, end_turn, auctions_pending) :- option(Player, auction_off(_)).
auction_opens(Property) :- does(_, auction_off(Property)).
set(repossessed(Property), false, auctioned) :- does(_, auction_off(Property)).
