% A player in jail cannot build.
refused(Player, Action, in_jail) :- option(Player, Action), builds_on(Action, _), in_jail(Player).
