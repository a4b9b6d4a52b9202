"""Arrays in, frozen results out: no files, no frames and no prose."""
