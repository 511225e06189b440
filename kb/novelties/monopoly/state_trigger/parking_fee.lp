% Landing on Free Parking costs $75.
default(parking_fee, 75).  range(parking_fee, 0, 1000).

% The fee goes to the bank.
pays(Player, bank, Fee, parking_fee) :- lands_on(Player, free_parking), param(parking_fee, Fee).
