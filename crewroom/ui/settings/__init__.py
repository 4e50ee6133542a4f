"""The Settings page, which edits the workspace's .env."""
