% Which values of a parameter fit one observed step? (Thai et al., 2022)
%
% This is solved together with the game's own rules, the state and the move.
% The parameter's fact gives way to a choice, and the observation becomes
% constraints, so each answer set is a value that fits.
%
%   reads  _candidate(Name, Value)
%          _accepted, or _turned_down with _must_refuse/1 and _must_allow/1
%          _seen(Fluent, Low, High), _ended, _payoff(Player, Value)

% One candidate takes the place of the parameter's value.
1 { _pick(Name, Value) : _candidate(Name, Value) } 1.

_allowed(Mover) :- does(Mover, Action), legal(Mover, Action).
_allowed(chance) :- does(chance, Outcome), outcome(Outcome, _).

% A move that was accepted was legal, and left out nobody who had to move.
:- _accepted, does(Mover, _), not _allowed(Mover).
:- _accepted, legal(Player, _), not does(Player, _).

% A move that was turned down was not legal.
:- _turned_down, _allowed(Mover) : does(Mover, _).
:- _must_refuse(Mover), _allowed(Mover).
:- _must_allow(Mover), not _allowed(Mover).

% Each observed fluent ended up where it was seen. The sum is bounded, never
% computed: listing every total that the choice allows would take minutes.
:- _seen(Fluent, Low, High), set(Fluent, Value, _), not Low <= Value <= High.
:- _seen(Fluent, Low, High), holds(Fluent, Value), not Low <= Value <= High,
   not set(Fluent, _, _), not add(Fluent, _, _).
:- _seen(Fluent, Low, High), holds(Fluent, Value), add(Fluent, _, _),
   not Low - Value <= #sum { Amount, Why : add(Fluent, Amount, Why) } <= High - Value.
:- _seen(Fluent, _, _), set(Fluent, _, _), add(Fluent, _, _).

% A game that was seen to end is over, with the payoffs that were seen.
:- _ended, not terminal.
:- _payoff(Player, Value), not goal(Player, Value).

#show.
#show Value : _pick(_, Value).
