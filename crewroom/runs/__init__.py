"""A run is a log of events in the database. Front ends start runs here, and otherwise only read that log."""
