"""Scenarios and sample logs: the fixtures of the tests and the examples of the manual."""
