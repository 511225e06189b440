"""Reading games in the Game Description Language, as rules that every engine can run."""
