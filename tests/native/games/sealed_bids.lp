% Three players bid at once for cards from a list: simultaneous moves, open actions, nested terms.
player(ann; bob; "Cy").
default(purse, 9).  default(tax, 2).
card(c(1..2, (hearts; spades))).
init(coins(Player), Coins) :- player(Player), param(purse, Coins).
init(hand(Player), nil) :- player(Player).
init(pile, nil).
init(phase, deal).

tail(Who, List) :- holds(hand(Who), List).
tail(table, List) :- holds(pile, List).
tail(Who, Rest) :- tail(Who, cons(_, Rest)).
has(Who, Card) :- tail(Who, cons(Card, _)).
even(nil).
even(cons(Card, Rest)) :- tail(_, cons(Card, Rest)), odd(Rest).
odd(cons(Card, Rest)) :- tail(_, cons(Card, Rest)), even(Rest).

chance(c(Rank, Suit), Rank) :- holds(phase, deal), card(c(Rank, Suit)), not has(_, c(Rank, Suit)).
set(pile, cons(Card, Pile), dealt) :- does(chance, Card), holds(pile, Pile).
set(phase, bid, dealt) :- does(chance, _), holds(pile, Pile), odd(Pile).

open(Player, bid(N)) :- does(Player, bid(N)), holds(phase, bid), player(Player).
option(Player, bid(0..2)) :- holds(phase, bid), player(Player).
option(Player, 7) :- holds(phase, bid), player(Player), Player != bob.
refused(Player, bid(N), poor) :- option(Player, bid(N)), holds(coins(Player), Coins), N > Coins.
best(Best) :- Best = #max { (N, Player) : does(Player, bid(N)) }.
takes(Player, N, Card, Rest) :- best((N, Player)), holds(pile, cons(Card, Rest)).
set(hand(Player), cons(Card, Hand), won) :- takes(Player, _, Card, _), holds(hand(Player), Hand).
set(pile, Rest, won) :- takes(_, _, _, Rest).
set(phase, deal, won) :- takes(_, _, _, nil).
add(coins(Player), -N, won) :- takes(Player, N, _, _).
add(coins(Player), Coins / Tax, envy) :-
    does(Player, 7), does(Other, bid(_)), holds(coins(Other), Coins), param(tax, Tax), Coins < 20.

balanced :- 1 <= #count { Player : does(Player, bid(_)); Player, 7 : does(Player, 7) } < 3.
quiet :- not 2 < #sum+ { N - 1, Player : does(Player, bid(N)) } != 3.
lowest(Who, Low) :- tail(Who, _), Low = #min { Card : has(Who, Card); "none" : not has(Who, _) }.
mirrored(-Card, -Who) :- has(Who, Card), Who != "Cy".
bits(C & 5, C ? 8, C ^ 3, ~C, |C - 8|, C ** 3, -C \ 4, -C / 4) :- holds(coins(_), C).
held :- not not has(ann, _).

terminal :- holds(pile, nil), has(_, Card) : card(Card).
goal(Player, Score) :- player(Player), Score = #sum { Rank, Suit : has(Player, c(Rank, Suit)) }.
prefer(ann, bid(N), 1 + 2 * N) :- N = 0..5.
prefer(ann, bid(0), 2).
