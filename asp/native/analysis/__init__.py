"""From the user's rules to clauses that are ready to be planned."""
