% Levels of knowledge, and the announcements that they permit
%   reads    player(Player), and either given/1 and announced/2, or what doubts.lp derives
%   derives  grasp(Player, Owner, Length), level(Player, Level), may_announce(Player, Scheme)
%
% A chain is a row of K's, no two neighbours alike, before an evaluation. A player's grasp is the
% length up to which all chains hold that start with their K and end in the owner's evaluation.

#defined given/1. #defined announced/2.

assured(Player, Owner, 0) :- player(Player), player(Owner).

% A level is all the chains up to its length. It implies the level before, for everyone.
assured(Player, Owner, Level) :- given(f(Player, Level)), player(Owner).
assured(Other, Owner, Level - 1) :- given(f(_, Level)), player(Other), player(Owner).

% Common knowledge has no limit. Announcing the evaluations makes them so.
common(Owner) :- given(c(evaluations)), player(Owner).
common(Owner) :- announced(_, evaluations), player(Owner).
assured(Player, Owner, #sup) :- common(Owner), player(Player).

grasp(Player, Owner, Length) :-
    player(Player),
    player(Owner),
    Length = #max { Each : assured(Player, Owner, Each) }.

level(Player, Level) :- player(Player), Level = #min { Length : grasp(Player, _, Length) }.

% To announce the evaluations, one must know them.
takes(evaluations, 1).

% To announce M^h, one must know that the one opponent can work it out. M^h is then the best reply.
takes(strategy, 2) :- #count { Player : player(Player) } = 2.

may_announce(Player, Scheme) :- takes(Scheme, Least), level(Player, Level), Level >= Least.

#show grasp/3. #show level/2. #show takes/2. #show may_announce/2.
