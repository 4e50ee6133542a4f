"""The Publications page: drafts, sending, subscribers and each publication's settings."""
