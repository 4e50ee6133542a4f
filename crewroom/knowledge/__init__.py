"""A person's documents and remembered facts, and finding those that bear on a question."""
