% The winner of an auction pays a tax of $40 on top of the bid.
default(auction_tax, 40).  range(auction_tax, 0, 1000).

% The tax goes to the bank.
pays(Player, bank, Tax, auction_tax) :- wins_auction(Player, _), param(auction_tax, Tax).
