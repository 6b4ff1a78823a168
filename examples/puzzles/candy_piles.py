"""AtCoder AGC002 E, played misère: eat the largest pile, or one from each."""

import sprague


@sprague.game(unordered=True, least=1)
def candy_piles(*piles):
    if piles:
        yield piles[:-1]
        yield tuple(pile - 1 for pile in piles if pile > 1)
