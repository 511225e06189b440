"""Compiles a game's rules to machine code. `docs/engines.md` describes the passes."""
