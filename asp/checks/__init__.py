"""Finds mistakes in rule files, each with its place, its cause and a remedy."""
