"""Trees and knowledge as users give them: in files, in scenarios and on the command line."""
