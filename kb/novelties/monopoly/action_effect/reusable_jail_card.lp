% A Get Out of Jail Free card is kept after it is used.
retract(spends_jail_card(_, _)).
