"""Pairs of words, from files and from Python."""
