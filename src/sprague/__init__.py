"""Solve impartial two-player games exactly.

The names in `__all__` here and in `sprague.games` are the public interface.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False  # names load on first use, so that the command line starts quickly
if TYPE_CHECKING:
    from sprague import games as games
    from sprague.custom.function_game import game as game
    from sprague.errors import BudgetError as BudgetError
    from sprague.errors import ClashError as ClashError
    from sprague.errors import InputError as InputError
    from sprague.errors import NoValueError as NoValueError
    from sprague.errors import RulesError as RulesError
    from sprague.errors import SpragueError as SpragueError
    from sprague.formulas.api import Guess as Guess
    from sprague.formulas.api import guess as guess
    from sprague.heaps.periods import Period as Period
    from sprague.limits import budget as budget
    from sprague.notation import parse as parse
    from sprague.pictures.drawing import draw as draw
    from sprague.position import Move as Move
    from sprague.position import Position as Position
    from sprague.rules import Label as Label
    from sprague.rules import Outcome as Outcome
    from sprague.rules import Split as Split
    from sprague.rules import clear_caches as clear_caches
    from sprague.stress.functions import Counterexample as Counterexample
    from sprague.stress.functions import check as check
    from sprague.tabulating.periods import period as period
    from sprague.tabulating.tables import Table as Table
    from sprague.tabulating.tables import table as table

_HOMES = {
    "custom.function_game": "game",
    "errors": "BudgetError ClashError InputError NoValueError RulesError SpragueError",
    "formulas.api": "Guess guess",
    "heaps.periods": "Period",
    "limits": "budget",
    "notation": "parse",
    "pictures.drawing": "draw",
    "position": "Move Position",
    "rules": "Label Outcome Split clear_caches",
    "stress.functions": "Counterexample check",
    "tabulating.periods": "period",
    "tabulating.tables": "Table table",
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = sorted([*_MODULES, "games"])


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name == "games":
        return import_module("sprague.games")
    if name not in _MODULES:
        raise AttributeError(f"module 'sprague' has no attribute {name!r}")
    for public, module in _MODULES.items():
        globals()[public] = getattr(import_module(f"sprague.{module}"), public)
    # While this hook exists, each `sprague.Split` in a user's rules takes a slow path.
    globals().pop("__getattr__", None)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
