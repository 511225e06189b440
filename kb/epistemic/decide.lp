% K-decided nodes
%   reads    player(Player), grasp(Player, Owner, Length), announced(Stage, Formula),
%            fork(Node, Mover, One, Other), explained(Node)
%   derives  foresees(Player, Node), decided(Node)
%
% To foresee a move, a player must know the mover's evaluation, and know that the mover foresees
% every child. Unfolded, that asks for one chain of K's for each choice below the node. Longer
% chains imply shorter ones, so only the longest for each evaluation is kept, and the work grows
% with the size of the tree alone.
%
% Node 0 is any leaf. A wide choice comes as a row of forks by the same mover, which asks for the
% same chains, and a node with one child is that child.

#defined fork/4. #defined explained/1. #defined announced/2.

% needs(Node, Player, Owner, Length). The length is -1 where the owner has no choice to make.
needs(0, Player, Owner, -1) :- player(Player), player(Owner).

% The greater of the two children's. As one rule, this would be ground for every pair of nodes.
left(Node, Player, Owner, Length, Other) :-
    looks(Node, Player, One, Other),
    needs(One, Player, Owner, Length).
below(Node, Player, Owner, (Left + Right + |Left - Right|) / 2) :-
    left(Node, Player, Owner, Left, Other),
    needs(Other, Player, Owner, Right).

% Chance has nothing to know, so everyone looks past it for themselves.
looks(Node, Player, One, Other) :- fork(Node, chance, One, Other), player(Player).
needs(Node, Player, Owner, Length) :- below(Node, Player, Owner, Length), fork(Node, chance, _, _).

% The mover needs what the children need, and their own evaluation, which is a chain of no K's.
looks(Node, Mover, One, Other) :- fork(Node, Mover, One, Other), player(Mover).
moves(Node, Mover) :- fork(Node, Mover, _, _), player(Mover).
chain(Node, Mover, Mover, 0) :- below(Node, Mover, Mover, -1), moves(Node, Mover).
chain(Node, Mover, Owner, Length) :- below(Node, Mover, Owner, Length), moves(Node, Mover), Length >= 0.
needs(Node, Mover, Owner, Length) :- chain(Node, Mover, Owner, Length).

% Anyone else must know that the mover knows all this.
needs(Node, Player, Owner, Length + 1) :-
    chain(Node, Mover, Owner, Length),
    player(Player),
    Player != Mover.

needs(Node, Player, Owner, -1) :-
    below(Node, Mover, Owner, -1),
    moves(Node, Mover),
    Owner != Mover,
    player(Player).

% Once a player has announced M^h, both play it, and both know so.
committed :- announced(_, strategy(_)).

lacks(Node, Player, Owner) :-
    needs(Node, Player, Owner, Length),
    grasp(Player, Owner, Most),
    Length > Most,
    not committed.

foresees(Player, Node) :- needs(Node, Player, Player, _), not lacks(Node, Player, _).

% A node is K-decided if every player foresees it.
decided(Node) :- foresees(_, Node), not lacks(Node, _, _).
all_decided :- not lacks(_, _, _).

% Reading atoms back costs as much as deriving them, so none is shown that another implies.
#show all_decided/0.
#show decided(Node) : decided(Node), not all_decided.
#show foresees(Player, Node) : foresees(Player, Node), not decided(Node).
#show needs(Player, Owner, Length) : needs(Node, Player, Owner, Length), explained(Node), Length > 0.
#show lacks(Player, Owner) : lacks(Node, Player, Owner), explained(Node).
