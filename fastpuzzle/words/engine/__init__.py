"""Machine code for reading and sorting word lists."""
