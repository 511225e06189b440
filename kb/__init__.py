"""Knowledge only: the frame, games, novelties and the reasoner's encodings."""
