% Income Tax is $350, not $200.
override(tax(income_tax), 350).
