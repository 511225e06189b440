% A third die, with the faces 1 to 3, is added to the roll.
override(dice, 3).
override(weight(3, 4..6), 0).
