% Which conditions should a learned rule have?
%
%   reads  condition(Condition, Size), fails(Condition, Case), most(Conditions)
%          odd(Case, Worth): steps that the rule would explain
%          ordinary(Case):   steps that went as predicted, where it must not fire

#defined condition/2. #defined fails/2. #defined ordinary/1.

{ require(Condition) : condition(Condition, _) } Most :- most(Most).

% The rule does not fire where one of its conditions fails.
silent(Case) :- require(Condition), fails(Condition, Case).

% It must disturb no ordinary step.
:- ordinary(Case), not silent(Case).

% It should be short, and leave little unexplained.
#minimize {
    Size, condition, Condition : require(Condition), condition(Condition, Size);
    Worth, missed, Case : odd(Case, Worth), silent(Case)
}.

#show.
#show Condition : require(Condition).
