"""The HTTP API, the login pages, the pages for readers, and the gate in front of everything."""
