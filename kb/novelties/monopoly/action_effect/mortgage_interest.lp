% The interest on a mortgage is 50%, not 10%.
override(mortgage_interest_percent, 50).
