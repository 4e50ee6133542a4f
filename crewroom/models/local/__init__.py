"""The models that run on this machine: the embedded writer, embeddings and entailment."""
