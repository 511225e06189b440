% Houses need not go up evenly across a colour group.
retract(refused(_, build_house(_), uneven(_))).
