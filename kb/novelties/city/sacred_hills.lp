% No temple may be built on the hills.
refused(Player, build(City, temple), sacred_ground) :-
    option(Player, build(City, temple)),
    terrain(City, hills).
