"""Neural networks that play a game, taught by examples, by evolution or by both."""
