"""CodeChef FDIVGAME: divide a positive number by 2 to 6, rounding down."""

import sprague


@sprague.game
def floor_division(n):
    if n > 0:
        for divisor in range(2, 7):
            yield n // divisor
