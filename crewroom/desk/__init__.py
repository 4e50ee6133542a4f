"""The versions of an edition, the edits that make them, and what a series has told."""
