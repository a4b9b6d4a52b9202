"""A plan and a dataset in, findings out."""
