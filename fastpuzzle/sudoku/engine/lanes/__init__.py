"""The lane solver: sixteen 9×9 grids at a time, one in each lane of a vector.

`propagate` narrows all lanes with no branch on the data, `choose` picks each lane's next guess,
`frames` moves grids between lanes and stacks, `teams` lets idle lanes help busy ones, and
`search` is the loop around them.
"""
