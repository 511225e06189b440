"""From clauses to a plan: which loops and tests to run, in what order, and what to remember."""
