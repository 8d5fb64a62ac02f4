"""The data files that ship with the package."""

import os


def bundled_path(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), name)


def bundled_text(name: str) -> str:
    with open(bundled_path(name), encoding="ascii") as file:
        return file.read()
