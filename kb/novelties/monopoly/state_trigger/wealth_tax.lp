% Passing Go costs 5% of one's net worth.
default(wealth_tax_percent, 5).  range(wealth_tax_percent, 0, 100).

% The tax is on what the player was worth before the salary.
pays(Player, bank, Worth * Percent / 100, wealth_tax) :-
    passes(Player, go),
    net_worth(Player, Worth),
    Worth > 0,
    param(wealth_tax_percent, Percent).
