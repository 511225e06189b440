% The hypothesis language: what `diagnose` may propose, and what each part costs.
%
% A learned rule has a trigger, which is one of the game's own events, and a few
% conditions on the game's own fluents, views, relations and parameters. This
% file says what may be done with the numbers among them. To extend it, put more
% rules of these forms in a file and pass that to `diagnose --hypotheses`.
%
% In a test or an amount:
%   quantity(Q)     Q is a number of the game: an argument of the trigger, a fluent,
%                   a view or a parameter, or a count, sum or maximum of those
%   number(N)       N is any number, to be learned from the evidence
%   N = Low..High   N is one of these numbers, to be learned too

% test(Size): a condition that a rule may have.
test(2) :- quantity(Quantity), number(Limit), Quantity >= Limit.
test(2) :- quantity(Quantity), number(Limit), Quantity < Limit.
test(3) :- quantity(Quantity), Rest = 0..1, Quantity \ 2 = Rest.
test(4) :- quantity(Quantity), Divisor = 3..5, Quantity \ Divisor = 0.
test(3) :- quantity(Quantity), quantity(Other), Quantity > Other.
test(3) :- quantity(Quantity), quantity(Other), Quantity >= Other.

% amount(Amount, Size): what a rule may add to a fluent, or set it to.
amount(Constant, 1) :- number(Constant).
amount(Quantity, 1) :- quantity(Quantity).
amount(-Quantity, 1) :- quantity(Quantity).
amount(Rate * Quantity, 2) :- quantity(Quantity), number(Rate).
amount(Quantity * Percent / 100, 3) :- quantity(Quantity), Percent = -300..300.
amount(Quantity * Percent / 100 - Quantity, 4) :- quantity(Quantity), Percent = 1..99.
amount(Quantity / Divisor, 4) :- quantity(Quantity), Divisor = -12..12.
amount(Quantity + Constant, 3) :- quantity(Quantity), number(Constant).
amount(Constant - Quantity, 3) :- quantity(Quantity), number(Constant).

% The size of a changed parameter.
size(parameter, 1).
size(new_parameter, 2).
size(parameter_out_of_range, 2).
size(symbolic_parameter, 4).
size(unbounded, 3).   % On top of those, where any large enough value would do.

% The size of a rule's other parts.
size(rule, 1).        % Its head and its trigger.
size(constant, 1).    % Each name that it singles out.
size(lookup, 1).      % Reading one more value.
size(aggregate, 2).   % A count, a sum or a maximum.
size(literal, 2).     % Requiring an atom.
size(negation, 1).    % On top of that, requiring its absence.

% The size of saying that a change began in mid-log.
size(onset, 5).

% What each explained step is worth. A rule must be smaller than its evidence,
% which keeps it from memorising a few lines.
size(evidence, 4).

% The most conditions in one rule.
size(most_conditions, 3).
