import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sprague
from sprague import InputError, Outcome
from sprague._kernels.piles import merge_value
from sprague.games import merge, nim

value = naive.grundy(naive.merge_options)
misere_win = naive.misere_win(naive.merge_options)
positions = st.lists(st.integers(1, 4), max_size=7).map(lambda piles: tuple(sorted(piles)))


@given(positions, st.integers(0, 5))
def test_agrees_with_playing_the_game(piles, heap):
    position, options = merge(*piles), set(naive.merge_options(piles))
    assert position.grundy() == value(piles)
    assert (position.outcome(misere=True) is Outcome.WIN) == misere_win(piles)
    assert {move.result for move in position.winning_moves(misere=True)} == {
        merge(*left) for left in options if not misere_win(left)
    }
    moves = [m for m in (position + nim(heap)).winning_moves() if "merge" in str(m)]
    assert sorted(str(move.result) for move in moves) == sorted(
        str(merge(*left) + nim(heap)) for left in options if value(left) == heap
    )


def test_closed_forms_on_all_small_positions():
    for piles in sprague.table(merge, 20):
        assert merge(*piles).grundy() == value(piles)
        assert (merge(*piles).outcome(misere=True) is Outcome.WIN) == misere_win(piles)


@pytest.mark.once
def test_closed_form_equals_the_whole_table_of_the_judge():
    most = 50_050
    rows = []
    for ones in range(51):
        row = [False] * (most + 2 * (50 - ones) + 1)  # moves to fewer ones look further right
        rows.append(row)
        for rest in (0, *range(2, len(row))):
            options = [rows[ones - 1][rest]] if ones else []
            if ones >= 2:
                options.append(rows[ones - 2][rest + 3 if rest else 2])
            if ones and rest:
                options.append(rows[ones - 1][rest + 1])
            if rest > 2:
                options.append(row[rest - 1])
            if rest == 2:  # to (ones + 1, 0), whose own moves are known
                options.append(not row[0] or (ones > 0 and not rows[ones - 1][2]))
            row[rest] = not all(options)
            assert row[rest] == (merge_value(ones, rest) != 0)


def test_sizes():
    assert merge(0, 3, 0) == merge(3)
    assert merge(10**100, 1).grundy() == value((1, 6))
    assert len(list(merge(1, 1, *range(4, 40_000, 2), 4).winning_moves())) == 0
    with pytest.raises(InputError, match="negative"):
        merge(-1)
    with pytest.raises(InputError, match="whole number"):
        merge(1.5)
