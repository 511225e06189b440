"""Reads scenario files and runs them as tests."""
