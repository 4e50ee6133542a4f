"""Prices, and the indicators computed from them. Nothing here calls a model."""
