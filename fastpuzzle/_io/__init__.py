"""Where input comes from, and where output goes."""
