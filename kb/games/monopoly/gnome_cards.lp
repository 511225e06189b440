% GNOME-p3's cards, where they depart from the official rules
%   derives  in_deck/3, nearest/3, goes_forward/3, ignores_square/1

% Each deck has a seventeenth card.
printed(chance, win_crossword_competition, bank(100)).
printed(community_chest, grand_opera_night, each_player(50)).

% A card is put back as soon as it is drawn.
in_deck(Deck, Card, Copies) :-
    param(copies(Deck, Card), Copies),
    not printed(Deck, Card, jail_card).

% Only a jail card that someone holds is out of its deck.
in_deck(Deck, Card, Copies - Held) :-
    printed(Deck, Card, jail_card),
    param(copies(Deck, Card), Copies),
    Held = #count { Player : holds(jail_card(Player, Deck), true) }.

% Every move counts as one forwards, so a move backwards passes Go and earns the salary.
goes_forward(Player, From, To) :- travels(Player, From, To).

% A player who is sent back ignores the new square.
ignores_square(Player) :- draws(Player, Deck, Card), printed(Deck, Card, back(_)).

% "Nearest" looks both ways, but not past Go. The lower square breaks a tie.
nearest(Player, Kind, Index) :-
    sent_to_nearest(Player, Kind),
    holds(position(Player), From),
    Distance = #min { |Any - From| : square_of_kind(Kind, Any) },
    Index = #min { Any : square_of_kind(Kind, Any), |Any - From| = Distance }.

% A "nearest" card charges rent even on a mortgaged property.
owes_rent(Player, Owner, Property) :- sent_to_nearest(Player, _), visits(Player, Owner, Property).

% At the nearest utility the owner gets a multiple of the roll that was already made.
pays(Player, Owner, Factor * Pips, rent(Utility)) :-
    sent_to_nearest(Player, utility),
    owes_rent(Player, Owner, Utility),
    pips(Pips),
    param(nearest_factor(utility), Factor).
