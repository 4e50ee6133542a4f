"""Prices, the indicators computed from them, and the report that quotes them. Nothing here calls a model."""
