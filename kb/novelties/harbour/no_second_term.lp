% Whoever holds the charter must bid nothing at the next auction.
refused(Player, bid(Bid), incumbent) :- option(Player, bid(Bid)), Bid > 0, holds(charter, Player).
