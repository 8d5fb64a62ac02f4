"""Turns a kernel module into object code. Only a child process imports this, and numba with it."""
