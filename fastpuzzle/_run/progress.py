"""How far a long search has come, for the command line to show."""

latest = ""


def report(text: str) -> None:
    """Say something such as `1,200,000 solutions so far`, or nothing once the search ends."""
    global latest
    latest = text
