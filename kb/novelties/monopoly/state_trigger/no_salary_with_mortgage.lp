% A player with a mortgage gets no salary for passing Go.
retract(pays(bank, Player, _, salary)) :- owns(Player, Property), mortgaged(Property).
