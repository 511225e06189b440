% Formulas of S5n, and the connectives that mean the same in every world
%   reads    player(Player), given(Formula), announced(Stage, Formula), question(Formula),
%            world(World), value(World, Atom)
%   derives  asked(Stage, Formula), assumed(Stage, Formula), present(Stage, World),
%            and true(Stage, World, Formula) for all but k/2 and c/1
%
% A formula is e(Player), that player's evaluation; s(Player), their strategy; p(Name), any other
% fact; neg/1, and/2, or/2, implies/2, iff/2; k(Player, Formula), "knows"; c(Formula), "is common
% knowledge"; or one of the abbreviations below. Stage N comes after the Nth announcement.

#defined given/1. #defined announced/2. #defined question/1. #defined value/2.

stage(0).
stage(Stage) :- announced(Stage, _).
last(Stage) :- stage(Stage), not stage(Stage + 1).

% Players know their own evaluation and strategy, whatever those are.
private(Player, (e(Player); s(Player))) :- player(Player).

% The actual world satisfies what is given, and has the evaluations and strategies that it has.
assumed(0, Formula) :- given(Formula).
assumed(0, Atom) :- private(_, Atom), asked(_, Atom).

% An announcement is true as it is made.
assumed(Stage - 1, Formula) :- announced(Stage, Formula).

% It deletes the worlds where it is false.
present(0, World) :- world(World).
present(Stage, World) :- announced(Stage, Formula), true(Stage - 1, World, Formula).

% Only the formulas that matter are evaluated. A question is about the end.
asked(Stage, Formula) :- assumed(Stage, Formula).
asked(Stage, Formula) :- question(Formula), last(Stage).
asked(Stage, Part) :- asked(Stage, Formula), part(Formula, Part).
asked(Stage, Formula) :- asked(Stage, (neg(Formula); k(_, Formula); c(Formula))).
asked(Stage, k(Player, c(Formula))) :- asked(Stage, c(Formula)), player(Player).

% Each of these formulas holds where all its parts do.
part(and(One, Other), (One; Other)) :- asked(_, and(One, Other)).
part(or(One, Other), neg(and(neg(One), neg(Other)))) :- asked(_, or(One, Other)).
part(implies(If, Then), neg(and(If, neg(Then)))) :- asked(_, implies(If, Then)).
part(iff(One, Other), (implies(One, Other); implies(Other, One))) :- asked(_, iff(One, Other)).

% The two schemes of communication announce all evaluations, or that the speaker plays M^h.
part(evaluations, e(Player)) :- asked(_, evaluations), player(Player).
part(strategy(Player), s(Player)) :- asked(_, strategy(Player)).

% At level 0 players know their own evaluation. At each further level they know that everyone has
% the level before, and so they know all evaluations.
part(f(Player, 0), e(Player)) :- asked(_, f(Player, 0)).
part(f(Player, Level), k(Player, shared(Level - 1))) :- asked(_, f(Player, Level)), Level > 0.
part(shared(Level), f(Player, Level)) :- asked(_, shared(Level)), player(Player).

true(Stage, World, Atom) :- asked(Stage, Atom), present(Stage, World), value(World, Atom).

true(Stage, World, neg(Formula)) :-
    asked(Stage, neg(Formula)),
    present(Stage, World),
    not true(Stage, World, Formula).

true(Stage, World, Formula) :-
    asked(Stage, Formula),
    part(Formula, _),
    present(Stage, World),
    not lacks_part(Stage, World, Formula).

lacks_part(Stage, World, Formula) :-
    asked(Stage, Formula),
    part(Formula, Part),
    present(Stage, World),
    not true(Stage, World, Part).
