"""One kernel for each strategy, all called as `strategy(board, degree)`, and their pipeline."""
