% The kinds of world that the asked formulas can tell apart, with formulas.lp
%
% Each answer set is one kind: which atoms hold there, and what each player is sure of. Merging
% the worlds of each kind in any model leaves every asked formula as it was. So if the assumptions
% have a model, they have one made of kinds, which entailment.lp looks for.

world(here).

atom(Atom) :- private(_, Atom), asked(_, Atom).
atom(p(Name)) :- asked(_, p(Name)).
{ value(here, Atom) } :- atom(Atom).

% What is known is true.
{ sure(Player, Stage, Formula) } :- asked(Stage, k(Player, Formula)).
true(Stage, here, k(Player, Formula)) :- sure(Player, Stage, Formula), present(Stage, here).
:- true(Stage, here, k(_, Formula)), not true(Stage, here, Formula).

% Common knowledge is true, and everyone knows that it is common.
{ true(Stage, here, c(Formula)) } :- asked(Stage, c(Formula)), present(Stage, here).
:- true(Stage, here, c(Formula)), not true(Stage, here, Formula).
:- true(Stage, here, c(Formula)), player(Player), not sure(Player, Stage, c(Formula)).

% What is given as common knowledge holds in every world that matters.
:- given(c(Formula)), not true(0, here, c(Formula)).

% A player cannot tell apart two kinds of which they have the same view.
view(Player, (Stage, Formula)) :- sure(Player, Stage, Formula).
view(Player, Atom) :- private(Player, Atom), value(here, Atom).

claim(Stage, k(Player, Formula)) :- true(Stage, here, k(Player, Formula)).
claim(Stage, c(Formula)) :- true(Stage, here, c(Formula)).

#show value/2. #show view/2. #show claim/2.
