"""What the kernels of all puzzles share: their vocabulary, compiler and cache."""
