"""CAHNE with attention (Zhuo et al., 2019) in PyTorch: the peer that Weft is timed against."""
