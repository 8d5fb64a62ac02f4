from fastpuzzle.sudoku.shape import Shape

sentences = Shape.sentences
