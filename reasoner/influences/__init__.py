"""What raises and what lowers what, as the rules themselves say."""
