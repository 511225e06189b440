% What is printed on the cards
%   derives  deck(Deck), printed(Deck, Card, Effect), and each card's parameters
%
% An amount is positive if the player who draws receives it, and negative if they pay.

deck(chance; community_chest).

% The Chance cards.
printed(chance, advance_to_go,                     advance(go)).
printed(chance, go_to_illinois_avenue,             advance(illinois_avenue)).
printed(chance, go_to_st_charles,                  advance(st_charles_place)).
printed(chance, go_to_reading_railroad,            advance(reading_railroad)).
printed(chance, go_to_boardwalk,                   advance(boardwalk)).
printed(chance, go_to_nearest_utility,             nearest(utility, 10)).
printed(chance, go_to_nearest_railroad_pay_double, nearest(railroad, 2)).
printed(chance, go_back_three_spaces,              back(3)).
printed(chance, go_to_jail,                        jail).
printed(chance, get_out_of_jail_free,              jail_card).
printed(chance, general_repairs,                   repairs(25, 100)).
printed(chance, bank_dividend,                     bank(50)).
printed(chance, building_loan_matures,             bank(150)).
printed(chance, pay_poor_tax,                      bank(-15)).
printed(chance, elected_board_chairman,            each_player(-50)).

% The Community Chest cards.
printed(community_chest, advance_to_go,          advance(go)).
printed(community_chest, go_to_jail,             jail).
printed(community_chest, get_out_of_jail_free,   jail_card).
printed(community_chest, street_repairs,         repairs(40, 115)).
printed(community_chest, bank_error,             bank(200)).
printed(community_chest, holiday_fund_matures,   bank(100)).
printed(community_chest, life_insurance_matures, bank(100)).
printed(community_chest, inherit_money,          bank(100)).
printed(community_chest, sale_of_stock,          bank(50)).
printed(community_chest, consultancy_fee,        bank(25)).
printed(community_chest, income_tax_refund,      bank(20)).
printed(community_chest, win_beauty_contest,     bank(10)).
printed(community_chest, doctor_fee,             bank(-50)).
printed(community_chest, hospital_fee,           bank(-50)).
printed(community_chest, school_fee,             bank(-50)).
printed(community_chest, birthday,               each_player(10)).

% A deck holds one copy of each card, but two of the nearest railroad.
doubled(chance, go_to_nearest_railroad_pay_double).
default(copies(Deck, Card), 2) :- doubled(Deck, Card).
default(copies(Deck, Card), 1) :- printed(Deck, Card, _), not doubled(Deck, Card).
range(copies(Deck, Card), 0, 100) :- printed(Deck, Card, _).

% The amount on a card.
default(card_amount(Card), Amount) :- printed(_, Card, (bank(Amount); each_player(Amount))).
range(card_amount(Card), -1000, 1000) :- default(card_amount(Card), _).

% The rates on a repairs card.
default(repair_cost(Card, house), Cost) :- printed(_, Card, repairs(Cost, _)).
default(repair_cost(Card, hotel), Cost) :- printed(_, Card, repairs(_, Cost)).
range(repair_cost(Card, Building), 0, 1000) :- default(repair_cost(Card, Building), _).

% Where a card sends the player.
default(destination(Deck, Card), Place) :- printed(Deck, Card, advance(Place)).

% How far back a card sends the player.
default(squares_back(Card), Squares) :- printed(_, Card, back(Squares)).
range(squares_back(Card), 1, 39) :- default(squares_back(Card), _).

% What a "nearest" card multiplies: a railroad's rent, or the dice for a utility.
default(nearest_factor(Kind), Factor) :- printed(_, _, nearest(Kind, Factor)).
range(nearest_factor(Kind), 0, 100) :- default(nearest_factor(Kind), _).
