"""The strategies' kernels, the pipeline that applies them, and its driver.

A finder is a function `(board, stage)` that looks for one step. All but the easiest are kernels
in modules of their own, which are compiled only once a puzzle gets that far.
"""
