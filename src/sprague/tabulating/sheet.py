"""A table's contents, as the writers take them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sprague.rules import Outcome, Signature
from sprague.search import loopy

Entry = loopy.Value | Outcome


class Sheet(NamedTuple):
    title: str
    signature: Signature
    keys: Sequence[Any]  # integers for a game of one heap, else tuples
    entries: Sequence[Entry]

    @property
    def is_grid(self) -> bool:
        return len(self.signature.names) == 2 and not self.signature.rest


def outcome_of(entry: Entry) -> Outcome:
    return entry if isinstance(entry, Outcome) else loopy.outcome_of(entry)
