%* Three sealed-bid rounds. Everyone moves at once; names are strings, and balances go negative.
   %* Comments nest. *% *%
player("Zoë"; "Al \"Bo\""; 3).
default(rounds, 3). default(prize(1..3), 4). default(mode, easy).
default(top_bid, P - 2) :- param(prize(1), P).

init(round, 1). init(balance(P), -1) :- player(P).
init(last, none).

option(P, bid(0..Top)) :- player(P), param(top_bid, Top), not resting(P).
resting(3) :- holds(round, 2).
open(P, bid(N)) :- does(P, bid(N)), player(P).
refused(P, bid(N), in_debt) :- option(P, bid(N)), holds(balance(P), B), N > 1, B < -2.
refused(P, bid(0), hard) :- option(P, bid(0)), param(mode, hard).
hand(card).

best(M) :- M = #max { N : does(_, bid(N)) }, does(_, _).
top(P) :- best(M), does(P, bid(M)).
add(balance(P), -N, paid) :- does(P, bid(N)).
add(balance(P), V / K, won) :- top(P), K = #count { Q : top(Q) }, holds(round, R), param(prize(R), V).
add(balance(P), -7 \ 4, rest) :- resting(P), does(_, _).
add(round, 1, tick) :- does(_, _).
set(last, (M, tie), noted) :- best(M), 2 { top(P) : player(P) }.
set(last, -sole(P), noted) :- top(P), not 2 { top(Q) }.

terminal :- holds(round, R), param(rounds, Last), R > Last.
goal(P, |B| * 2 ** 2 - (B & 3) + (B ? 1) + (B ^ 2) + ~B) :- holds(balance(P), B).
