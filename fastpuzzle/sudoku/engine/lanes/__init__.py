"""The lane solver: 32 classic grids at a time, one in each lane of a vector.

`bands` has the rules, and `choose` picks guesses. `propagate` applies the rules to all lanes,
`frames` and `transposing` keep a stack of grids for each, `teams` lets idle lanes help busy ones,
and `search` is the loop around them. `boxes` and `alone` do the same search on one grid at a time.
`twins` shortens a long count, and `sharing` spreads it over workers. Python calls `driver`.
"""
