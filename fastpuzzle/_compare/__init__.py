"""Comparing ways to solve puzzles: the measuring, the table and the plot, for any puzzle."""
