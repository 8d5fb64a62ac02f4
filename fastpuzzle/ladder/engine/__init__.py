"""Machine code for searching the graph of words."""
