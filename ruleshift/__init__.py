"""A knowledge system for games whose rules change."""
