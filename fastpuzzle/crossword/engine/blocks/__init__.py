"""Where the blocks of a design go. `patterns` drives the kernels."""
