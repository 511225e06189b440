"""Adapts a task model to a change of rules, or to a failure, by patterns."""
