"""The search for a compact criss-cross of given words."""
