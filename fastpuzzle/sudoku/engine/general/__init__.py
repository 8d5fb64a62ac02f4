"""The engine for every grid but the classic one: any size, any regions and any rules."""
