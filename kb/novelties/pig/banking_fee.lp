% Banking a pot of ten or more costs two points.
add(score(Player), -2, banking_fee) :- does(Player, bank), holds(pot, Pot), Pot >= 10.
