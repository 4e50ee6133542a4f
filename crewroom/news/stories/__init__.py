"""Step 3: from articles to stories, one for each event, on topic and new."""
