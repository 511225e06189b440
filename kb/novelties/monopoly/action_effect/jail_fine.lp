% The fine for leaving jail is $200, not $50.
override(jail_fine, 200).
