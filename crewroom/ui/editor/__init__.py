"""The Crews page, which edits crew files."""
