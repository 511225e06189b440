% Temples no longer make anyone happier.
retract(mood(_, temple, _)).
