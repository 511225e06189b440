% The order of the cards
%
% A deck is shuffled once, and a drawn card goes to the bottom. So the first
% pass through it is random, and after that the cards come round in order.
%
%   derives  in_deck/3

% Each copy of a card.
copy(Deck, Card, 1..Copies) :- param(copies(Deck, Card), Copies).

% When each copy last went to the bottom, by its deck's own count. Zero means never.
init(put_under(Deck, Card, Copy), 0) :- copy(Deck, Card, Copy).
init(cards_returned(Deck), 0) :- deck(Deck).

% A jail card that someone holds is out of its deck.
held_out(Deck, Card) :- printed(Deck, Card, jail_card), holds(jail_card(_, Deck), true).

% The copies that could be on top: those never drawn, or else the one that went under first.
on_top(Deck, Card, Copy) :-
    drawing_from(Deck),
    First = #min { When : holds(put_under(Deck, Any, _), When), not held_out(Deck, Any) },
    holds(put_under(Deck, Card, Copy), First),
    not held_out(Deck, Card).
in_deck(Deck, Card, Copies) :-
    on_top(Deck, Card, _),
    Copies = #count { Copy : on_top(Deck, Card, Copy) }.

% A drawn card goes to the bottom at once.
goes_under(Deck, Card, Copy) :-
    draws(_, Deck, Card),
    on_top(Deck, Card, Copy),
    Copy = #min { Any : on_top(Deck, Card, Any) }.

% A jail card goes there when it is spent, or left to the bank by a bankrupt player.
goes_under(Deck, Card, 1) :- spends_jail_card(_, Deck), printed(Deck, Card, jail_card).
goes_under(Deck, Card, 1) :-
    goes_bankrupt(Player),
    heir(Player, bank),
    holds(jail_card(Player, Deck), true),
    printed(Deck, Card, jail_card).

% It is then the last in its deck.
add(cards_returned(Deck), 1, returned) :- goes_under(Deck, _, _).
set(put_under(Deck, Card, Copy), Count + 1, returned) :-
    goes_under(Deck, Card, Copy),
    holds(cards_returned(Deck), Count).
