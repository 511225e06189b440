"""Task models: agents that a designer writes as tasks, methods and queries on the rules."""
