"""Step 4: whether the sources support what a model wrote."""
