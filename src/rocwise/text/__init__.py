"""Words and number forms, for everything that a person reads."""
