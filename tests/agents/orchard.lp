% Trees earn nothing, and planting one takes two other steps. Ann starts with a lead.
player(ann; bob).
rival(ann, bob). rival(bob, ann).
plot(east; west).
default(lead, 3000).
init(cash(ann), Lead) :- param(lead, Lead).
init(cash(bob), 0).
init((dug(Plot); fenced(Plot); planted(Plot)), false) :- plot(Plot).
init(turn, ann).
init(day, 0).

option(Player, work) :- holds(turn, Player).
option(Player, dig(Plot)) :- holds(turn, Player), holds(dug(Plot), false).
option(Player, fence(Plot)) :- holds(turn, Player), holds(fenced(Plot), false).
option(Player, plant(Plot)) :- holds(turn, Player), holds(planted(Plot), false).
refused(Player, plant(Plot), hard) :- option(Player, plant(Plot)), holds(dug(Plot), false).
refused(Player, plant(Plot), open) :- option(Player, plant(Plot)), holds(fenced(Plot), false).
set(dug(Plot), true, dug) :- does(_, dig(Plot)).
set(fenced(Plot), true, fenced) :- does(_, fence(Plot)).
set(planted(Plot), true, planted) :- does(_, plant(Plot)).
add(cash(Player), -20, toil) :- does(Player, Action), Action != work.

add(cash(Player), 10, wage) :- does(Player, work).
set(turn, Rival, night) :- does(Player, work), rival(Player, Rival).
add(day, 1, night) :- does(_, work).
terminal :- holds(day, 8).
goal(Player, Cash) :- holds(cash(Player), Cash).

worth(Player, assets, cash, Cash) :- holds(cash(Player), Cash).
worth_scale(200).
prefer(Player, work, 1) :- player(Player).
unwise(Player, Action) :- option(Player, Action), Action != work.
