"""The search for grids with rules beyond units: 32 branches at once, in the lanes of vectors."""
