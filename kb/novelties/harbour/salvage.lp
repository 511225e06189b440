% Crates lost in storms wash ashore, and can be salvaged.
default(salvage_reward, 3).  range(salvage_reward, 0, 20).
init(wreckage, 0).

% Each crate that goes overboard joins the wreckage.
add(wreckage, 1, overboard(Good)) :- storm(Player), carries(Player, Good).

% A trader may spend the turn salvaging, if there is anything to find.
option(Player, salvage) :- trading(Player).
refused(Player, salvage, no_wreckage) :- option(Player, salvage), holds(wreckage, 0).
ends_turn(Player) :- does(Player, salvage).

% They clear all of it, and the bank pays a reward for each crate.
set(wreckage, 0, salvaged) :- does(_, salvage).
pays(bank, Player, Crates * Reward, salvage) :-
    does(Player, salvage),
    holds(wreckage, Crates),
    param(salvage_reward, Reward).
