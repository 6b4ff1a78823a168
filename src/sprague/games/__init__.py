"""The built-in games. These imports are the registry: a line here makes a game known everywhere."""

from sprague.games._circles import circles as circles
from sprague.games._fibonacci import fibonacci as fibonacci
from sprague.games._graph import graph as graph
from sprague.games._hackenbush import hackenbush as hackenbush
from sprague.games._merge import merge as merge
from sprague.games._nim import nim as nim
from sprague.games._staircase import staircase as staircase
from sprague.games._take_and_break import dawson as dawson
from sprague.games._take_and_break import grundys_game as grundys_game
from sprague.games._take_and_break import kayles as kayles
from sprague.games._take_and_break import octal as octal
from sprague.games._take_and_break import subtraction as subtraction
from sprague.games._wythoff import wythoff as wythoff

__all__ = [name for name in dir() if not name.startswith("_")]
