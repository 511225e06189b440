"""Running rule files: loading and checking them, the engines, and logs of play."""
