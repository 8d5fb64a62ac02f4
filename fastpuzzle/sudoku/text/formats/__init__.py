"""One small reader for each format.

A format of files has `read(source, pieces, notation)`, which yields `Found`; `reading.py` picks it
by the first bytes. A format of lines has `read(number, text, notation)`, which gives a `Record`, a
`Row`, or None if the line is not its own; `values.of_line` is the loop that picks among them.
"""
