"""Files and frames to checked, typed columns."""
