% Money, in dollars
%   reads    pays(From, To, Amount, Why), bounces(To, Why),
%            cost(Action, Amount), proceeds(Action, Amount)
%   derives  the changes to cash(Player) and cash(bank)

#defined bounces/2.

% What each player starts with.
default(starting_cash, 1500).  range(starting_cash, 0, 5000).
init(cash(Player), Cash) :- player(Player), param(starting_cash, Cash).

% What the bank starts with.
default(bank_cash, 10000).
init(cash(bank), Cash) :- param(bank_cash, Cash).

% A payment is made in full and at once, even if it leaves the payer in debt.
add(cash(From), -Amount, paid(To, Why)) :- pays(From, To, Amount, Why), not bounces(To, Why).

% The other side receives it.
add(cash(To), Amount, received(From, Why)) :- pays(From, To, Amount, Why), not bounces(To, Why).

% An action's cost goes to the bank.
pays(Player, bank, Cost, Action) :- does(Player, Action), cost(Action, Cost).

% An action's proceeds come from the bank.
pays(bank, Player, Proceeds, Action) :- does(Player, Action), proceeds(Action, Proceeds).

% Nobody may choose to spend more than they have.
refused(Player, Action, cannot_afford) :-
    option(Player, Action),
    cost(Action, Cost),
    holds(cash(Player), Cash),
    Cash < Cost.
