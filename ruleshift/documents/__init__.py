"""Users' own files: YAML whose values know their lines, the files that it names, and saving."""
