% The hypothesis language: what `diagnose` may propose, and what each part costs.
%
% A learned rule has a trigger, which is one of the game's own events, and a few
% conditions on the game's own fluents, views, relations and parameters. This
% file says what may be done with the numbers among them. To extend it, put more
% rules of these forms in a file and pass that to `diagnose --hypotheses`.
%
% Sizes are in bits: one more halves a hypothesis's prior probability. On top of
% them, a choice among n things costs log2(n), and a number costs its digits.
%
% In a test or an amount:
%   quantity(Q)     Q is a number of the game: an argument of the trigger, a fluent,
%                   a view or a parameter, or a count, sum or maximum of those
%   number(N)       N is any number, to be learned from the evidence
%   N = Low..High   N is one of these numbers, to be learned too

% test(Size): a condition that a rule may have.
test(1) :- quantity(Quantity), number(Limit), Quantity >= Limit.
test(1) :- quantity(Quantity), number(Limit), Quantity < Limit.
test(6) :- quantity(Quantity), Rest = 0..1, Quantity \ 2 = Rest.
test(8) :- quantity(Quantity), Divisor = 3..5, Quantity \ Divisor = 0.
test(4) :- quantity(Quantity), quantity(Other), Quantity > Other.
test(4) :- quantity(Quantity), quantity(Other), Quantity >= Other.
test(5) :- quantity(Quantity), quantity(Other), number(Margin), Quantity >= Other + Margin.
test(5) :- quantity(Quantity), quantity(Other), number(Margin), Quantity < Other + Margin.

% amount(Amount, Size): what a rule may add to a fluent, or set it to.
amount(Constant, 0) :- number(Constant).
amount(Quantity, 2) :- quantity(Quantity).
amount(-Quantity, 2) :- quantity(Quantity).
amount(Rate * Quantity, 2) :- quantity(Quantity), number(Rate).
amount(Quantity * Percent / 100, 2) :- quantity(Quantity), Percent = -300..300.
amount(Quantity * Percent / 100 - Quantity, 4) :- quantity(Quantity), Percent = 1..99.
amount(Quantity / Divisor, 4) :- quantity(Quantity), Divisor = -12..12.
amount(Quantity + Constant, 3) :- quantity(Quantity), number(Constant).
amount(Constant - Quantity, 3) :- quantity(Quantity), number(Constant).
amount(Rate * Quantity + Constant, 5) :- quantity(Quantity), Rate = -50..50, number(Constant).
amount(Quantity * Percent / 100 + Constant, 5) :-
    quantity(Quantity), Percent = -100..100, number(Constant).
amount(Quantity + Other, 5) :- quantity(Quantity), quantity(Other).
amount(Quantity - Other, 5) :- quantity(Quantity), quantity(Other).
amount(Quantity * Other, 5) :- quantity(Quantity), quantity(Other).

% The size of a changed parameter.
size(parameter, 5).
size(new_parameter, 7).
size(parameter_out_of_range, 7).
size(symbolic_parameter, 16).
size(unbounded, 10).     % On top of those, where any large enough value would do.

% The size of a rule's other parts.
size(rule, 4).           % Its head and its trigger.
size(condition, 1).      % Each condition.
size(negation, 1).       % On top of that, requiring that something is not so.
size(exact_number, 2).   % On top of that, requiring one value of a quantity.
size(aggregate, 2).      % A count, a sum or a maximum. It costs twice if it is about nobody.
size(widening, 3).       % Applying to any action, to everyone, or to each thing of a kind.
size(side_effect, 4).    % Mending an effect by a view that preconditions or payoffs read too.

% Looking something up, by its kind. What the game's own rules often read costs less.
size(fluent, 1).
size(relation, 1).
size(new_fluent, 1).     % In all: a fluent that is new is likely to matter.
size(parameter_value, 1).
size(view, 2).
size(event, 2).

% Singling out one player, or one thing that has fluents of its own. Rules speak of kinds.
size(player, 5).
size(individual, 3).

% The size of saying that a change began in mid-log.
size(onset, 16).

% What each mended error is worth. A rule must be smaller than its evidence,
% which keeps it from memorising a few lines.
size(evidence, 11).

% What it costs to leave errors to a further rule, beyond that rule's size.
size(another_rule, 15).

% The most conditions in one rule.
size(most_conditions, 4).
