"""Sort a short list of numbers in place."""

from fastpuzzle._native.kernel import I64, helper


@helper
def sort(numbers: I64) -> None:
    """Shell's method."""
    gap = 1
    while gap < len(numbers) // 4:
        gap = 3 * gap + 1
    while gap:
        for index in range(gap, len(numbers)):
            number = numbers[index]
            while index >= gap and numbers[index - gap] > number:
                numbers[index] = numbers[index - gap]
                index -= gap
            numbers[index] = number
        gap //= 3
