% The first to 30 points wins, not the first to 50.
override(target, 30).
