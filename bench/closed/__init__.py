"""Weft's closed-form methods in NumPy and SciPy, or in PyTorch."""
