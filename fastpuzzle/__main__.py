"""`python -m fastpuzzle`."""

from fastpuzzle.front import program

if __name__ == "__main__":
    program()
