"""Forcing chains: assume that a candidate is true or false, and see what follows.

    sets       a set of candidates as one vector; `padding` keeps each on a cache line
    network    the candidates, numbered, and the groups in which exactly one is true
    branch     what follows from one assumption, by singles
    patterns   intersections, pairs and X-wings within a branch
    reach      which candidates rule each other out through chains
    inner      alternating chains within a branch
    claims     what the branches prove together, and how long each proof is
    search     the finder, and chains nested in chains

A chain's rating grows with the number of deductions in it, so the order in which they are made
is part of the scale. That is why so much here is sorted.
"""
