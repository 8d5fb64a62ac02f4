"""The search for grids whose rules are all units: exact cover, with clause learning."""
