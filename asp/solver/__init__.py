"""clingo, run in a child process so that no rule file can hang or crash the caller."""
