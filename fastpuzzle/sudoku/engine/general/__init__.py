"""The search for any size and shape: exact cover, with learning from conflicts."""
