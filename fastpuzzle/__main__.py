"""`python -m fastpuzzle`."""

from fastpuzzle.cli import program

if __name__ == "__main__":
    program()
