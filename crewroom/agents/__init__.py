"""One agent as a Python object. Its calls are runs, like those of a crew."""
