"""Pictures of puzzles, and the documents that hold them."""
