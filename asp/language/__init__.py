"""The rule language: from `.lp` files and overlays to one checked program."""
