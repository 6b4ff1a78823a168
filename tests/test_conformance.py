"""What every registered game must satisfy."""

from itertools import islice
from random import Random

import naive
import pytest

import sprague
from sprague import Outcome
from sprague.games import nim
from sprague.limits import Meter
from sprague.notation import registry
from sprague.position import Position, parts_of
from sprague.rules import typed_words
from sprague.tabulating import starts


def samples(entry):
    """Small positions: those met in random play from the example, and the first of a table."""
    example, rng = sprague.parse(entry.example), Random(entry.name)
    found = [example]
    for _ in range(4):
        position = example
        while len(found) < 30 and (moves := list(position.moves())):
            found.append(position := rng.choice(moves).result)
    game = parts_of(example)[0].game
    if game.signature:
        small = list(starts.up_to(game.signature, 7, None, Meter()))
        found += [game(*arguments) for arguments in rng.sample(small, min(len(small), 30))]
    return list(dict.fromkeys(found))


def literal_options(position):
    """With finished parts dropped, which keeps the naive search small."""
    return {tidy(move.result) for move in position.moves()}


def tidy(position):
    return Position(part for part in parts_of(position) if not part.is_over())


@pytest.fixture(params=registry().values(), ids=list(registry()))
def positions(request):
    return samples(request.param)


@pytest.mark.parametrize(
    ("heap", "misere"), [(0, False), (1, False), (3, False), (0, True), (1, True)]
)
def test_shortcuts_equal_search(positions, heap, misere):
    truth = {}
    for position in positions:
        position += nim(heap)
        if tidy(position) not in truth:
            truth |= naive.play_out(tidy(position), literal_options, misere)
        assert position.outcome(misere=misere) is truth[tidy(position)][0]
        winning = [m for m in position.moves() if truth[tidy(m.result)][0] is Outcome.LOSS]
        assert sorted(map(str, position.winning_moves(misere=misere))) == sorted(map(str, winning))
        assert position.explain(misere=misere)


def test_values_are_the_mex_of_the_options(positions):
    for position in positions:
        for part in parts_of(position):
            if part.game.value(part.state) is None:
                continue
            game, state = part
            after = {move: Position(part.after(move)).grundy() for move in game.moves(state)}
            assert game.value(state) == naive.mex(after.values())
            for value in {*after.values(), *range(5), 10**30}:
                expected = sorted(move for move in after if after[move] == value)
                assert sorted(game.moves_to(state, value)) == expected


def test_text_round_trips(positions):
    for position in positions:
        assert sprague.parse(str(position)) == position
        assert hash(sprague.parse(str(position))) == hash(position)


def test_typed_moves_round_trip(positions):
    for game, state in (part for position in positions for part in parts_of(position)):
        for move in islice(game.moves(state), 20):
            words = typed_words(game.spell(state, move))
            found = game.read_move(state, words)
            if found is not None:
                assert [game.play(state, read) for read in found] == [game.play(state, move)]
                assert not list(game.read_move(state, [*words[:-1], "999"]))
