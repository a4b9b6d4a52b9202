"""Findings to one format-neutral document, and that document to each format."""
