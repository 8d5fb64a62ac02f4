"""Running work: on threads or an executor, within a time limit, a kernel call at a time."""
