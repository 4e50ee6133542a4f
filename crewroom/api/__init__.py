"""The HTTP API, the login pages, and the gate in front of everything."""
