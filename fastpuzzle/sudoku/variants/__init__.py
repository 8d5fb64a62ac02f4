"""The rules of killer sudoku and the other variants, to be given to a `Shape`."""
