% Drawing a card, and what it does
%   reads    lands_on/2, in_deck(Deck, Card, Copies), nearest(Player, Kind, Index)
%   derives  draws(Player, Deck, Card), sent_to_nearest(Player, Kind), special_rent

% Landing on Chance or Community Chest means drawing a card.
set(phase, drawing, card_square) :- lands_on(_, Deck), deck(Deck).
move_goes_on :- lands_on(_, Deck), deck(Deck).

% The deck beside the mover's square.
drawing_from(Deck) :- holds(phase, drawing), mover(Player), stands_on(Player, Deck).

% Chance picks one of the cards that could come up.
chance(card(Deck, Card), Copies) :- drawing_from(Deck), in_deck(Deck, Card, Copies).

% The mover draws it.
draws(Player, Deck, Card) :- does(chance, card(Deck, Card)), mover(Player).
move_made :- draws(_, _, _).

% Whom a card has the player settle with: the bank, or each other player.
settles_with(Player, bank, Card) :- draws(Player, Deck, Card), printed(Deck, Card, bank(_)).
settles_with(Player, Other, Card) :-
    draws(Player, Deck, Card),
    printed(Deck, Card, each_player(_)),
    in_game(Other),
    Other != Player.

% The player collects the amount on the card.
pays(Other, Player, Amount, card(Card)) :-
    settles_with(Player, Other, Card),
    param(card_amount(Card), Amount),
    Amount > 0.

% The player pays the amount on the card.
pays(Player, Other, -Amount, card(Card)) :-
    settles_with(Player, Other, Card),
    param(card_amount(Card), Amount),
    Amount < 0.

% Repairs cost so much a house and so much a hotel.
pays(Player, bank, Houses * PerHouse + Hotels * PerHotel, card(Card)) :-
    draws(Player, _, Card),
    param(repair_cost(Card, house), PerHouse),
    param(repair_cost(Card, hotel), PerHotel),
    buildings(Player, Houses, Hotels).

% A card sends the player to a place.
travels(Player, From, To) :-
    draws(Player, Deck, Card),
    param(destination(Deck, Card), Place),
    Place != jail,
    holds(position(Player), From),
    starts_at(Place, To).

% A card sends the player back.
walks(Player, -Squares) :- draws(Player, _, Card), param(squares_back(Card), Squares).

% A card sends the player to jail.
jailed(Player) :- draws(Player, Deck, Card), printed(Deck, Card, jail).
jailed(Player) :- draws(Player, Deck, Card), param(destination(Deck, Card), jail).

% A Get Out of Jail Free card is kept.
set(jail_card(Player, Deck), true, drawn) :-
    draws(Player, Deck, Card),
    printed(Deck, Card, jail_card).

% The squares that a "nearest" card can lead to.
square_of_kind(railroad, Index) :- square(Index, Railroad), railroad(Railroad).
square_of_kind(utility, Index) :- square(Index, Utility), utility(Utility).

% A card sends the player to the nearest railroad or utility, and names its own rent.
sent_to_nearest(Player, Kind) :- draws(Player, Deck, Card), printed(Deck, Card, nearest(Kind, _)).
special_rent :- sent_to_nearest(_, _).
travels(Player, From, To) :- nearest(Player, _, To), holds(position(Player), From).

% At the nearest railroad the owner gets a multiple of the usual rent.
pays(Player, Owner, Factor * Rent, rent(Railroad)) :-
    sent_to_nearest(Player, railroad),
    owes_rent(Player, Owner, Railroad),
    rent(Railroad, Rent),
    param(nearest_factor(railroad), Factor).
