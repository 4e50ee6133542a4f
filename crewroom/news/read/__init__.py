"""From links to articles."""
