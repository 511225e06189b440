"""Learns new rules. docs/diagnose.md says which; `search` is the way in.

the evidence  steps, table, atoms, relations, what_if
heads         triggers, effects, leads, happenings, causes, permissions, endings, amounts
bodies        scope, lookups, conditions, shortlist, choosing, thresholds, partners
the choice    prior, tries, contest
the text      writing, naming
"""
