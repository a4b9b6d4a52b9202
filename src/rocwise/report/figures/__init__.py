"""Drawing on matplotlib axes."""
