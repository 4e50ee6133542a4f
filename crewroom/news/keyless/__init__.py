"""What stands in for the editor, the writer and the checker with `embedded` or `none`: right rather than fluent."""
