"""Kernels for collections: equivalent puzzles, repeats, and attempts at a solution."""
