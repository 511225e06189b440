% Which conditions should a learned rule have?
%
%   reads  condition(Condition, Size), fails(Condition, Case), most(Conditions)
%          reads(Condition, Value), value(Value, Size): what a condition must look up
%          error(Error, Worth), mends(Case, Error): what the rule would explain, and where
%          ordinary(Case): steps that went as predicted, where it must not fire

#defined condition/2. #defined fails/2. #defined reads/2. #defined value/2. #defined ordinary/1.

{ require(Condition) : condition(Condition, _) } Most :- most(Most).

% The rule does not fire where one of its conditions fails.
silent(Case) :- require(Condition), fails(Condition, Case).
mended(Error) :- mends(Case, Error), not silent(Case).

% It must disturb no ordinary step.
:- ordinary(Case), not silent(Case).

% Each condition must rule out an ordinary case that the others let through.
shared(Case) :- ordinary(Case), 2 { require(Condition) : fails(Condition, Case) }.
needed(Condition) :- fails(Condition, Case), ordinary(Case), not shared(Case).
:- require(Condition), not needed(Condition).

% It should be short, and leave little unexplained. A value is looked up once, however many read it.
#minimize {
    Size, condition, Condition : require(Condition), condition(Condition, Size);
    Size, value, Value : require(Condition), reads(Condition, Value), value(Value, Size);
    Worth, missed, Error : error(Error, Worth), not mended(Error)
}.

#show.
#show Condition : require(Condition).
