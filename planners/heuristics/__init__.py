"""Guesses at the value of a state, made from the rules and weighted by how well they predict."""
