"""Game trees of perfect information, and the searches of knowledge-oriented players."""
