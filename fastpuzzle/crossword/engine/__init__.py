"""numba kernels: flat arrays in, flat arrays out."""
