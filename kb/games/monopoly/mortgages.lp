% Mortgages
%   reads    may_raise_cash/1, managing/1, built_on/1
%   derives  mortgage(Property) and lift_mortgage(Property); mortgaged/1, mortgage_debt/2

% The interest on a mortgage, as a percentage.
default(mortgage_interest_percent, 10).  range(mortgage_interest_percent, 0, 300).

init(mortgaged(Property), false) :- property(Property).

% A property is mortgaged.
mortgaged(Property) :- holds(mortgaged(Property), true).

% An owner may mortgage a property.
option(Player, mortgage(Property)) :-
    may_raise_cash(Player),
    owns(Player, Property),
    not mortgaged(Property).

% Its buildings must be sold first.
refused(Player, mortgage(Street), buildings_on(Street)) :-
    option(Player, mortgage(Street)),
    built_on(Street).

% The bank lends the mortgage value.
proceeds(mortgage(Property), Value) :- param(mortgage_value(Property), Value).
set(mortgaged(Property), true, mortgaged) :- does(_, mortgage(Property)).

% What is owed on a mortgage: its value with interest.
mortgage_debt(Property, Value * (100 + Percent) / 100) :-
    param(mortgage_value(Property), Value),
    param(mortgage_interest_percent, Percent).

% An owner may lift a mortgage, by paying what is owed.
option(Player, lift_mortgage(Property)) :-
    managing(Player),
    owns(Player, Property),
    mortgaged(Property).
cost(lift_mortgage(Property), Debt) :- mortgage_debt(Property, Debt).
set(mortgaged(Property), false, lifted) :- does(_, lift_mortgage(Property)).

% A property that returns to the bank is free of its mortgage.
set(mortgaged(Property), false, returned) :- acquires(bank, Property, _).
