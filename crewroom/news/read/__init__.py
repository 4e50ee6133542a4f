"""Step 2: from links to articles."""
