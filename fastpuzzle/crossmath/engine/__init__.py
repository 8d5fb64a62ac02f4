"""The compiled part of crossmath. `solver` and `generator` hold the entry points."""
