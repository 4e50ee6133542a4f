"""Step 5: from checked drafts to an edition, and that as Markdown, HTML or text."""
