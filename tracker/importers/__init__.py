"""Reading the files that a GM already has. Each reader gives a result or raises `Invalid`."""
