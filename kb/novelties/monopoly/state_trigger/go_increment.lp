% The salary for passing Go is $100, not $200.
override(go_salary, 100).
