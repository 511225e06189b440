"""Which rules and parameters the logs have confirmed."""
