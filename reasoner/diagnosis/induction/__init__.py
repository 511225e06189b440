"""Learns new rules. docs/diagnose.md says which; `search` is the way in.

the evidence  workshop, steps, table, atoms, relations, what_if
a rule        clauses, columns, forms
heads         triggers, effects, leads, happenings, causes, permissions, endings, amounts, mends
bodies        scope, lookups, aggregates, conditions, comparisons, shortlist, choosing, thresholds
the choice    prior, partners, tries, presuming, contest
the text      writing, naming
"""
