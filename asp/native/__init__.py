"""Compiles a game's rules to machine code. `docs/architecture.md` lists the passes."""
