"""The built-in games. These imports are the registry: a line here makes a game known everywhere."""

from sprague.games._circles import circles as circles
from sprague.games._merge import merge as merge
from sprague.games._nim import nim as nim

__all__ = [name for name in dir() if not name.startswith("_")]
