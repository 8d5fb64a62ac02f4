"""How the work on one puzzle can end."""

SOUND, UNFINISHED, OUT_OF_TIME, TOO_HARD, NEEDS_ROOM, OVERFLOW = range(6)

# It reads well, but is plainly unsolvable.
FALSE_EQUATION, WRONG_BANK = range(6, 8)

# Flaws in the grid, which name a cell.
MALFORMED, TOO_LONG, STRAY_SIGN, STRAY_NUMBER, NO_EQUATION = range(8, 13)

# Flaws in a line.
BAD_CELL, BAD_BANK, BAD_RANGE, SECOND_SETTING, NO_GRID, TOO_MANY_CELLS = range(13, 19)
