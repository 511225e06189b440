% What GDL's `init` and `next` mean in the frame's vocabulary.
%   reads    fluent(Fluent), init(Fluent), next(Fluent)
%   derives  init/2, set/3, refused/3, fault/1

#defined fluent/1. #defined init/1. #defined next/1.

% In GDL, a name that leads nowhere is no mistake.
translated_from(gdl).

% A fluent starts true only if the rules say so.
init(Fluent, true) :- init(Fluent).
init(Fluent, false) :- fluent(Fluent), not init(Fluent).

% A fluent is true in the next state only if the rules say so.
set(Fluent, true, derived) :- next(Fluent), not holds(Fluent, true).
set(Fluent, false, lapsed) :- holds(Fluent, true), not next(Fluent).

% Only roles move, whoever else the rules may allow to.
refused(Other, Action, no_role) :- option(Other, Action), not player(Other).

% Every role needs a legal move until the game ends, if only one that does nothing.
fault(no_legal_move(Player)) :- player(Player), not option(Player, _), not terminal.
