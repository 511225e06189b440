% Whoever accepts a trade pays the bank a commission of $25.
default(trade_commission, 25).  range(trade_commission, 0, 1000).

% The proposer pays nothing.
pays(Player, bank, Commission, trade_commission) :-
    does(Player, accept_offer),
    param(trade_commission, Commission).
