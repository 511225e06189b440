% Taxes
%   reads  lands_on/2

% What each tax square charges.
default(tax(income_tax), 200).
default(tax(luxury_tax), 100).
range(tax(Place), 0, 1000) :- default(tax(Place), _).

% Whoever lands on a tax square pays the bank.
pays(Player, bank, Tax, tax(Place)) :- lands_on(Player, Place), param(tax(Place), Tax).
