"""The GNOME-p3 Monopoly simulator: its recordings, and live play in a checkout of it."""
