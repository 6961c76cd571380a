"""CANE in PyTorch."""
