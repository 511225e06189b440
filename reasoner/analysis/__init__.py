"""What a game's rules imply about its shape: symmetries, factors, relations and boards."""
