"""sprague solve"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

import click

from sprague.cli import options
from sprague.cli.progress import say
from sprague.limits import Meter
from sprague.notation import read_position
from sprague.position import Move, Position, parts_of
from sprague.rules import Outcome
from sprague.search import loopy
from sprague.search.summary import VERDICTS, Summary, summarise

_FIRST_FEW = 5
_JSON_MOVES = 100
_JSON_CHARACTERS = 1_000_000


@click.command("solve", cls=options.PositionCommand)
@options.position_words
@options.misere
@click.option("--explain", is_flag=True, help="Show why.")
@click.option("--all", "every", is_flag=True, help="List every winning move, not the first few.")
@click.option(
    "--outcome", "outcome_only", is_flag=True, help="Skip the value, which can cost more."
)
@options.as_json
@options.budgeted
def command(
    words: list[str], misere: bool, explain: bool, every: bool, outcome_only: bool, as_json: bool
) -> None:
    """Who wins, the Grundy value and the winning moves.

    \b
      sprague solve circles 0,0,5 -2,0,1 + merge 1 1 2
      sprague solve circles layout.csv --explain
    """
    position = read_position(words)
    summary = summarise(parts_of(position), misere, with_value=not outcome_only)
    moves = position.winning_moves(misere=misere)
    if as_json:
        record = _record(summary, moves, every)
        if explain:
            record["explanation"] = position.explain(misere=misere)
        say(json.dumps(record))
        return
    say(VERDICTS[summary.outcome])
    if isinstance(summary.value, int):
        say(f"Grundy value: {summary.value}")
    elif summary.value is not None:
        say(f"Grundy value: none finite; generalised value {loopy.spell_value(summary.value)}")
    elif not (misere or outcome_only):
        say("Grundy value: not computed; it has no closed form and is too large to search")
    if summary.distance is not None:
        say(f"Moves to the end: {summary.distance}")
    if summary.outcome is Outcome.WIN:
        _say_moves(position, moves, every)
    if explain:
        say(f"\n{position.explain(misere=misere)}")


def _say_moves(position: Position, moves: Iterator[Move], every: bool) -> None:
    if next(position.moves(), None) is None:
        say("There is no move left to make.")
        return
    say("Winning moves:")
    meter = Meter()
    meter.subject = lambda: "the list of winning moves"
    shown: set[str] = set()  # rules may yield one move several times
    for text in map(str, moves):
        meter.spend(1)
        if text in shown:
            continue
        if len(shown) == _FIRST_FEW and not every:
            say("  ... (--all lists the rest)")
            break
        shown.add(text)
        meter.store(text)
        say(f"  {text}")


def _record(summary: Summary, moves: Iterator[Move], every: bool) -> dict[str, Any]:
    listed, characters = [], 0
    meter = Meter()
    meter.subject = lambda: "the list of winning moves"
    for move in moves:
        result = str(move.result)
        listed.append({"move": str(move), "result": result})
        characters += len(result)
        meter.positions += 1 + len(result) // 256
        meter.spend(1)
        if not every and (len(listed) == _JSON_MOVES or characters > _JSON_CHARACTERS):
            break
    return {
        "outcome": summary.outcome.value,
        "grundy": summary.value if isinstance(summary.value, int) else None,
        "distance": summary.distance,
        "winning_moves": listed,
        "more_moves": next(moves, None) is not None,
    }
