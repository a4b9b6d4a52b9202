"""Each module turns one kind of finding into blocks of the document."""
