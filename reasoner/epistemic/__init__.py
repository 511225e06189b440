"""What players know of each other: S5n formulas, levels, announcements and K-decided nodes."""
