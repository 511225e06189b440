% An owner who is in jail collects no rent.
retract(owes_rent(_, Owner, _)) :- in_jail(Owner).
